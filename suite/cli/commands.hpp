#pragma once

// Each command owns the options that its flags point to.

#include "program/program.hpp"

namespace skerry {

Command fit_command();
Command predict_command();
Command evaluate_command();
Command cv_command();
Command export_command();
Command inspect_command();
Command methods_command();

}  // namespace skerry
