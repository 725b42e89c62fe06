% if you:
<div id="you">
% include("row", row=you)
</div>
% end
% for card in cards:
<section class="game">
% include("card")
</section>
% end
<p id="news" class="news">{{news}}</p>
