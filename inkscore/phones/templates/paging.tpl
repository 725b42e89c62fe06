<p class="paging">
% if earlier:
<a class="pill" href="{{earlier}}">Earlier {{what}}</a>
% end
% if later:
<a class="pill" href="{{later}}">Later {{what}}</a>
% end
</p>
