//===- Isolate.cpp - Run jobs that may crash or hang ----------------------===//

#include "quadrille/Judge/Isolate.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

using namespace llvm;
using namespace quadrille;

/// A child is replaced after this many jobs, in case they leak.
static constexpr unsigned JobsPerChild = 1000;

static bool receiveAll(int Socket, void *Into, size_t Bytes) {
  for (char *At = static_cast<char *>(Into); Bytes;) {
    ssize_t Got = sys::RetryAfterSignal(-1, ::read, Socket, At, Bytes);
    if (Got <= 0)
      return false;
    At += Got;
    Bytes -= Got;
  }
  return true;
}

static void sendResult(int Socket, bool Crashed, StringRef Text) {
  uint64_t Header[] = {Crashed, Text.size()};
  raw_fd_ostream OS(Socket, false);
  OS.write(reinterpret_cast<const char *>(Header), sizeof(Header)) << Text;
}

[[noreturn]] static void serve(int Socket, const Isolation &Limits,
                               function_ref<std::string(uint64_t)> Job) {
  if (Limits.IsQuiet)
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
  sys::unregisterHandlers();
  remove_fatal_error_handler();
  install_fatal_error_handler(
      [](void *To, const char *Reason, bool) {
        sendResult(*static_cast<int *>(To), true, StringRef(Reason).rtrim());
        _exit(1);
      },
      &Socket);
  for (uint64_t Item; receiveAll(Socket, &Item, sizeof(Item));) {
    itimerval Limit = {{}, {Limits.SecondsPerJob, 0}};
    setitimer(ITIMER_VIRTUAL, &Limit, nullptr);
    sendResult(Socket, false, Job(Item));
  }
  _exit(0);
}

namespace {

struct Child {
  pid_t Process = 0;
  int Socket = -1;
  uint64_t Item = 0;
  unsigned Jobs = 0;

  void start(const Isolation &Limits, function_ref<std::string(uint64_t)> Job) {
    int Ends[2];
    // Or the child would inherit what is not yet written.
    outs().flush();
    Process = socketpair(AF_UNIX, SOCK_STREAM, 0, Ends) ? -1 : fork();
    if (Process < 0)
      reportFatalUsageError(Twine("cannot start a process: ") +
                            strerror(errno));
    close(Ends[!!Process]);
    Socket = Ends[!Process];
    Jobs = 0;
    if (!Process)
      serve(Socket, Limits, Job);
  }

  /// Returns its status.
  int stop() {
    // Its younger siblings hold this end too, so closing it would tell it
    // nothing.
    shutdown(Socket, SHUT_RDWR);
    close(std::exchange(Socket, -1));
    int Status = 0;
    sys::RetryAfterSignal(-1, ::waitpid, Process, &Status, 0);
    return Status;
  }

  JobResult collect(unsigned Seconds) {
    JobResult Result;
    if (uint64_t Header[2]; receiveAll(Socket, Header, sizeof(Header))) {
      Result = {Header[0] != 0, std::string(Header[1], 0)};
      if (receiveAll(Socket, Result.Text.data(), Header[1])) {
        if (Result.Crashed || ++Jobs == JobsPerChild)
          stop();
        return Result;
      }
    }
    int Status = stop();
    if (!WIFSIGNALED(Status))
      return {true, "exit with status " + std::to_string(WEXITSTATUS(Status))};
    if (WTERMSIG(Status) == SIGVTALRM)
      return {true, "no end after " + std::to_string(Seconds) + " seconds"};
    return {true, strsignal(WTERMSIG(Status))};
  }
};

} // namespace

void quadrille::runIsolated(
    uint64_t Count, Isolation Limits, function_ref<std::string(uint64_t)> Job,
    function_ref<bool(uint64_t, const JobResult &)> Done) {
  std::vector<Child> Children(
      Limits.Processes ? Limits.Processes
                       : hardware_concurrency().compute_thread_count());
  uint64_t Next = 0;
  auto Employ = [&](Child &Idle) {
    if (Next >= Count) {
      if (Idle.Socket >= 0)
        Idle.stop();
      return;
    }
    if (Idle.Socket < 0)
      Idle.start(Limits, Job);
    Idle.Item = Next++;
    send(Idle.Socket, &Idle.Item, sizeof(Idle.Item), MSG_NOSIGNAL);
  };
  for_each(Children, Employ);

  while (any_of(Children, [](const Child &C) { return C.Socket >= 0; })) {
    std::vector<pollfd> Waits;
    Waits.reserve(Children.size());
    for (const Child &C : Children)
      Waits.push_back({C.Socket, POLLIN, 0});
    poll(Waits.data(), Waits.size(), -1);
    for (auto [C, Wait] : zip(Children, Waits))
      if (Wait.revents) {
        if (!Done(C.Item, C.collect(Limits.SecondsPerJob)))
          Count = 0;
        Employ(C);
      }
  }
}
