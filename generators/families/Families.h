// Declares the function that describes each family (a generator of one pattern
// of IR) in Families.def, and includes the headers that most families need.

#ifndef SLOTBENCH_GENERATORS_FAMILIES_FAMILIES_H
#define SLOTBENCH_GENERATORS_FAMILIES_FAMILIES_H

#include "generators/emit/Branches.h"
#include "generators/emit/Intrinsics.h"
#include "generators/emit/Regions.h"
#include "generators/emit/Rounds.h"
#include "generators/emit/Structs.h"

namespace slotbench::gen {

#define SLOTBENCH_FAMILY(FUNCTION) Family FUNCTION();
#include "generators/families/Families.def"

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_FAMILIES_FAMILIES_H
