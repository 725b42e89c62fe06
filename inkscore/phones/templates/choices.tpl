<form class="choices {{get('kind', '')}}" method="post" action="/play">
% include("stamp", stamp=form.stamp)
% for choice in form.choices:
<button name="move" value="{{choice.move}}" class="{{'main' if choice.main else ''}}">{{choice.label}} <small>{{choice.detail}}</small></button>
% end
</form>
