<p id="news" class="news">{{" · ".join(news)}}</p>
% include("sections")
% if lines:
% include("scoresheet")
% end
