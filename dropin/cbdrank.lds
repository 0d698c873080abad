{
  global: calculate_rank;
  local: *;
};
