//===- Isolate.cpp - Run jobs that may crash or hang ----------------------===//

#include "Isolate.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Threading.h"
#include <atomic>
#include <cstring>
#include <fcntl.h>
#include <map>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace quadrille;

static constexpr unsigned SecondsPerJob = 10;

namespace {

/// In memory that the children share.
struct Slot {
  std::atomic<pid_t> Owner;
  bool IsDone;
  char Text[1000];

  void write(StringRef Message) {
    Message.take_front(sizeof(Text) - 1).str().copy(Text, sizeof(Text));
  }
};

} // namespace

[[noreturn]] static void work(MutableArrayRef<Slot> Slots,
                              ArrayRef<size_t> Items,
                              function_ref<std::string(size_t)> Job) {
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
  Slot *Current = nullptr;
  install_fatal_error_handler(
      [](void *At, const char *Reason, bool) {
        (*static_cast<Slot **>(At))->write(Reason);
        _exit(1);
      },
      static_cast<void *>(&Current));
  pid_t Self = getpid();
  for (auto [S, Item] : zip(Slots, Items)) {
    if (pid_t None = 0; !S.Owner.compare_exchange_strong(None, Self))
      continue;
    Current = &S;
    // Processor time, so that a busy machine changes no verdict.
    itimerval Limit = {{}, {SecondsPerJob, 0}};
    setitimer(ITIMER_VIRTUAL, &Limit, nullptr);
    S.write(Job(Item));
    S.IsDone = true;
  }
  _exit(0);
}

std::vector<JobResult>
quadrille::runIsolated(ArrayRef<size_t> Items,
                       function_ref<std::string(size_t)> Job) {
  if (Items.empty())
    return {};
  size_t Bytes = Items.size() * sizeof(Slot);
  void *Shared = mmap(nullptr, Bytes, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Shared == MAP_FAILED)
    reportFatalUsageError("out of memory");
  MutableArrayRef Slots(static_cast<Slot *>(Shared), Items.size());

  std::map<pid_t, int> Signals;
  unsigned Cores = hardware_concurrency().compute_thread_count();
  for (unsigned Running = 0; Running || !Slots.back().Owner; --Running) {
    for (; Running != Cores && !Slots.back().Owner; ++Running)
      if (pid_t Child = fork(); Child == 0)
        work(Slots, Items, Job);
      else if (Child < 0)
        reportFatalUsageError("cannot start a process");
    int Status;
    if (pid_t Child = wait(&Status); WIFSIGNALED(Status))
      Signals[Child] = WTERMSIG(Status);
  }

  std::vector<JobResult> Results;
  for (const Slot &S : Slots)
    Results.push_back({!S.IsDone, S.IsDone || S.Text[0]
                                      ? S.Text
                                      : strsignal(Signals[S.Owner])});
  munmap(Shared, Bytes);
  return Results;
}
