<form id="{{id}}" method="post" action="/play">
% include("stamp", stamp=cell.stamp)
<label for="{{id}}-figure">{{snapshot.players[seat]}} · {{cell.label}}{{f": {cell.score} is entered" if cell.score else ""}}</label>
<div class="field">
<label class="switch minus"><input type="checkbox" name="sign" value="minus" aria-label="Minus"><span aria-hidden="true">−</span></label>
<input id="{{id}}-figure" name="figure" inputmode="numeric" required autocomplete="off" placeholder="{{cell.score}}">
<button name="move" value="score {{cell.row}}" class="{{'' if cell.score else 'main'}}">{{"Change" if cell.score else "Enter"}}</button>
</div>
</form>
