//===- ShaderGenerator.h - Random shaders from a seed -----------*- C++ -*-===//

#ifndef QUADRILLE_HARNESS_SHADERGENERATOR_H
#define QUADRILLE_HARNESS_SHADERGENERATOR_H

#include <string>

namespace quadrille {

/// Simulators can judge only shaders that leave some of these out.
struct ShaderFeatures {
  /// Demotes, softwqm, global stores, atomics and private arrays.
  bool HelperSensitive = true;
  /// Strict modes, lane reads and live-mask queries, whose results rightly
  /// depend on which lanes are helpers.
  bool WaveOperations = true;
  /// Empty, or IR function attributes.
  std::string Attributes = {};
  /// 16-bit values, buffer resources, more image forms, subgroups and calls.
  bool Modern = false;
  /// The stage. Only a pixel shader has derivatives and kills.
  std::string Convention = "amdgpu_ps";
  /// Uniform flags, and neighbouring image reads with D16 and a status.
  bool Neighbours = false;
  /// Atomics whose results are read, which helper lanes do not get.
  bool AtomicResults = false;
  /// Callees that write, read or take derivatives, with and without a body.
  bool Calls = false;
  /// Returns its colour to an epilog, in place of exporting it.
  bool Epilog = false;
  /// Samples whose descriptors take 12 VGPRs.
  bool LargeWaterfalls = false;
};

/// The IR of a shader with nested branches and loops, both uniform and
/// divergent. The function is named "shader<Seed>".
std::string generateShader(unsigned Seed, const ShaderFeatures &Features = {});

} // namespace quadrille

#endif // QUADRILLE_HARNESS_SHADERGENERATOR_H
