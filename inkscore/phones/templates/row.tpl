<span class="row {{'own' if row.own else ''}}">
<span class="what"><b>{{row.title}}</b> <small>{{row.note}}</small></span>
<span class="sum"><b class="{{'won' if row.cents > 0 else 'lost' if row.cents else ''}}">{{row.figure}}</b> <small>{{row.aside}}</small></span>
</span>
