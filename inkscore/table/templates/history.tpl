<h2>History</h2>
% for round in rounds:
<details id="round {{round.number}}" class="past" {{"" if round.made else "open"}}>
<summary>
% include("row", row=round.summary)
</summary>
<ol class="actions">
% for what, who in round.actions:
<li><span>{{what}}</span> <small>{{who}}</small></li>
% end
</ol>
% include("rows", rows=round.made)
</details>
% end
% include("paging")
