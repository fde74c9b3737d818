#pragma once

#include "skerry/methods/method.hpp"

namespace skerry {

// Zarth and Ludermir's island differential evolution: plain, with weight decay, and with weight
// elimination.
Method island_de();
Method island_de_wd();
Method island_de_we();

}  // namespace skerry
