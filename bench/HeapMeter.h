//===- HeapMeter.h - The peak of this process's heap ------------*- C++ -*-===//

#ifndef QUADRILLE_BENCH_HEAPMETER_H
#define QUADRILLE_BENCH_HEAPMETER_H

#include <cstddef>

namespace quadrille {

/// The most that the heap has grown since the last call. For one thread only.
std::size_t takeHeapPeak();

} // namespace quadrille

#endif // QUADRILLE_BENCH_HEAPMETER_H
