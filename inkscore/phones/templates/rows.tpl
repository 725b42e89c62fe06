<ol class="rows">
% for row in rows:
<li>
% if row.link:
<a href="{{row.link}}">
% include("row")
</a>
% else:
% include("row")
% end
</li>
% end
</ol>
