<div id="round-{{round_number}}">
% for asking in askings:
<section id="asking {{asking.id}}" class="asking">
<h3>{{asking.title}}</h3>
<p>{{asking.text}}</p>
% if asking.form:
% include("choices", form=asking.form)
% end
</section>
% end
<div id="you">
% include("row", row=you)
</div>
<p id="terms" class="news">{{terms}}</p>
% if board_moves:
<div id="first-moves" class="side-by-side">
% for form in board_moves:
% include("choices")
% end
</div>
% end
% if partners:
<details id="partners" class="more">
<summary>Take a partner</summary>
<div class="side-by-side">
% for form in partners:
% include("choices")
% end
</div>
</details>
% end
% if board:
<section id="board" aria-label="The whole board">
<h2>The result, for every live game</h2>
% include("choices", form=board, kind="results")
</section>
% end
% for at, card in enumerate(cards):
<section id="{{card.id}}" class="game" aria-label="Game against {{card.against}}">
% include("card")
% if card.moves:
% include("choices", form=card.moves)
% end
% if card.offer:
<details id="offer {{card.id}}" class="more">
<summary>Settle this game</summary>
<form id="points {{round_number}} {{card.id}}" method="post" action="/play" autocomplete="off">
% include("stamp", stamp=card.offer.stamp)
<fieldset class="switch">
<legend>Who pays</legend>
<label><input type="radio" name="sign" value="plus"><span>I pay</span></label>
<label><input type="radio" name="sign" value="minus"><span>{{card.against}} pays</span></label>
</fieldset>
<label for="points-{{at}}">Points, from 0 to {{card.most}}</label>
<div class="field">
<input id="points-{{at}}" name="figure" inputmode="numeric" required>
<button name="move" value="{{card.offer.choices[0].move}}">Offer</button>
</div>
</form>
</details>
% end
% if card.results and folds_results:
<details id="result {{card.id}}" class="more">
<summary>Score this game alone</summary>
% include("choices", form=card.results, kind="results")
</details>
% elif card.results:
<div id="result">
<h2>The result</h2>
% include("choices", form=card.results, kind="results")
</div>
% end
</section>
% end
<p id="news" class="news">{{news}}</p>
</div>
