<ol class="rows">
% for row in rows:
<li>
% include("row")
</li>
% end
</ol>
