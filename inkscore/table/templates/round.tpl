% if you:
<div id="you">
% include("row", row=you)
</div>
% end
% for card in cards:
<section class="game">
% include("card", title=card.name, role=card.role)
</section>
% end
<p id="news" class="news">{{news}}</p>
