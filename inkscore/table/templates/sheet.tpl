% if cell:
% include("score", id="score")
% end
% if other_cells:
<details id="other-rows" class="more">
<summary>Your other rows</summary>
% for other in other_cells:
% include("score", cell=other, id=f"score-{other.row}")
% end
</details>
% end
<p id="news" class="news">{{news}}</p>
<div id="sheet" role="region" aria-label="Scoresheet" tabindex="0">
<table>
<thead>
<tr><td></td>
% for column in columns:
<th scope="col" class="{{'own' * column.own}}"><span class="name">{{column.name}}</span> <b>\\
% if column.leads:
<i class="diamond" role="img" aria-label="Leader"></i>\\
% end
{{column.total}}</b> <small>{{column.note}}</small></th>
% end
</tr>
</thead>
<tbody>
% for line in lines:
<tr class="{{'open' * line.is_open}}"><th scope="row" aria-label="{{line.label}}">{{line.short_label}}</th>
% for score, subtotal in line.cells:
<td><span>{{score}}</span>\\
% if subtotal:
<b><i class="unseen">subtotal </i>{{subtotal}}</b>\\
% end
</td>
% end
</tr>
% end
</tbody>
</table>
</div>
% include("paging")
