<div class="card {{'' if card.cube else 'over'}}">
% if card.cube:
<span class="cube {{'unanswered' * card.unanswered}}" role="img" aria-label="Cube on {{card.cube}}">{{card.cube}}</span>
% end
<div><h3>{{title}}</h3> <small>{{role and f"{role} · "}}{{card.price}} a point</small> <p>{{card.status}}</p></div>
</div>
