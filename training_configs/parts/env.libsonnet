// An environment variable, or the default where it is unset or empty.
function(name, default=null)
  local value = std.native('env')(name);
  if value == null then default else value
