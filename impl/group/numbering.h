// Numbers a group's ids together. Each process keeps the ids of a range of numbers.
#pragma once

#include "impl/group/group.h"
#include "impl/renumber/renumber.h"

namespace linkrank {

struct SpreadIds {
  IdMap own;           // numbered from 0
  Cuts starts;         // of each process's numbers
  IdColumn splitters;  // the lowest id that each process but the first may have
};

SpreadIds renumber_together(Cpu& cpu, Group& group, const Renumbering& job);

// As write_numbers and ids_of_numbers. Each process asks for what it likes.
void write_numbers(Cpu& cpu, Group& group, const SpreadIds& map, const IdArrays& ids,
                   const Array& numbers);
Table ids_of_numbers(Cpu& cpu, Group& group, const SpreadIds& map, const Array& numbers);

}  // namespace linkrank
