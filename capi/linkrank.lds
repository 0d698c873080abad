LINKRANK_1 {
  global: linkrank_*;
  local: *;
};
