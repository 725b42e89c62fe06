% include("sections")
% include("paging", what="games")
