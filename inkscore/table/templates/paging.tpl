<p class="paging">
% if earlier:
<a class="pill" href="{{earlier}}">Earlier rounds</a>
% end
% if later:
<a class="pill" href="{{later}}">Later rounds</a>
% end
</p>
