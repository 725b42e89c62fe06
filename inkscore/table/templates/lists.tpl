% for heading, rows, note in lists:
<section aria-label="{{heading}}">
<h2>{{heading}}</h2>
% include("rows")
<p class="news">{{note}}</p>
</section>
% end
