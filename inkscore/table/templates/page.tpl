<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="light dark">
<meta name="format-detection" content="telephone=no">
<title>{{" · ".join([call.title for call in view.calls] + [view.title])}}</title>
<link rel="stylesheet" href="/static/table.css?{{edition}}">
% if snapshot:
<script src="/static/table.js?{{edition}}" defer></script>
% end
</head>
<body>
<div id="alerts" role="alert">
<p id="lost" hidden>The connection to the reader is lost. Trying again…</p>
<p id="notice" {{"" if notice else "hidden"}}>{{notice}}</p>
</div>
% if snapshot:
<div id="page" data-path="{{place.path}}" data-version="{{snapshot.version}}">
% else:
<div id="page">
% end
<header id="header">
<div><h1>{{view.title}}</h1><p>{{view.subtitle}}</p></div>
% if view.tabs and "rules" not in view.tabs:
<a class="pill" href="/rules">Rules</a>
% end
</header>
% if snapshot and snapshot.problem:
<p id="unsaved" class="warning">Not saved. {{snapshot.problem}}</p>
% end
<div id="calls" role="status">
% for call in view.calls:
<div>
<p><strong>{{call.title}}</strong> {{call.text}}</p>
% if call.section or place.tab:
<a class="pill" href="{{call.path}}">Answer</a>
% end
</div>
% end
</div>
<main id="main">
% if snapshot and not seat and not place.tab:
% include("seats")
% end
% include(view.template)
</main>
% if view.tabs:
<nav id="tabs" aria-label="Pages">
% for tab, label in view.tabs.items():
<a href="/{{tab}}" aria-current="{{'page' if tab == place.tab else 'false'}}">{{label}}</a>
% end
</nav>
% end
</div>
% if snapshot:
<noscript><p class="news"><a href="{{place.path}}">Reload</a> to see what has changed.</p></noscript>
% end
</body>
</html>
