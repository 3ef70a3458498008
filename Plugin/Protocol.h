//===- Protocol.h - How quadrille-exec talks to the plugin ------*- C++ -*-===//
//
// The command passes on its flags in the environment. Each process of the
// program adds a letter to one file for each event, which a crash then cannot
// lose.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_PLUGIN_PROTOCOL_H
#define QUADRILLE_PLUGIN_PROTOCOL_H

#include <cstdio>

namespace quadrille::exec {

/// Words as a shell quotes them. Users set this one too.
inline constexpr char FlagsVariable[] = "QUADRILLE_FLAGS";
inline constexpr char LogVariable[] = "QUADRILLE_EXEC_LOG";
inline constexpr char PluginVariable[] = "QUADRILLE_EXEC_PLUGIN";
/// The function of the plugin that turns on the log.
inline constexpr char StartSymbol[] = "QuadrilleStartForExec";

enum Event : char {
  Compiled = 'c',
  FellBack = 'f',
  Started = 's',
  PluginFailed = 'p',
  OtherVersion = 'v',
  UnusedLLVM = 'u',
  StaticLLVM = 'a',
  Mesa = 'm',
};

inline void note(const char *Log, Event What) {
  // A process may outlive the command, and the file.
  if (std::FILE *File = Log ? std::fopen(Log, "ae") : nullptr) {
    std::fputc(What, File);
    std::fclose(File);
  }
}

} // namespace quadrille::exec

#endif // QUADRILLE_PLUGIN_PROTOCOL_H
