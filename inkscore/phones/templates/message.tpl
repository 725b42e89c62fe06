<p class="news">{{text}}</p>
