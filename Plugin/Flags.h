//===- Flags.h - Command-line flags, turned into Options --------*- C++ -*-===//

#ifndef QUADRILLE_PLUGIN_FLAGS_H
#define QUADRILLE_PLUGIN_FLAGS_H

#include "quadrille/Pipeline/Pipeline.h"

namespace quadrille {

Options getOptionsFromFlags();

} // namespace quadrille

#endif // QUADRILLE_PLUGIN_FLAGS_H
