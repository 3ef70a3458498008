//===- Races.cpp - Accesses that have no one order ------------------------===//

#include "IR/Races.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/IR/Argument.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

Races::Byte &Races::byteAt(Place At) {
  auto &Dword = Dwords[keyOfDword(At)];
  if (!Dword)
    Dword = std::make_unique<std::array<Byte, 4>>();
  return (*Dword)[At.Address % 4];
}

uint64_t Races::keyOfLoad(Place At) const {
  // Two that collide only make one more load race.
  return (keyOfDword(At) * 4 + At.Address % 4 + Turn * 0x9e37'79b9'7f4a'7c15) &
         INT64_MAX;
}

void Races::switchTo(unsigned Wave) {
  CurrentWave = Wave;
  TurnBegin = ++Now;
  ++Turn;
  Fences.clear();
  Meetings.clear();
}

void Races::note(Gatherings &List, LaneMask Lanes) const {
  erase_if(List, [&](auto Old) { return !(Old.first & ~Lanes); });
  List.emplace_back(Lanes, Now);
}

void Races::begin(const Step &S, LaneMask Lanes) {
  Current = &S;
  ++Now;
  note(Meetings, Lanes);
}

void Races::fence(LaneMask Lanes) { note(Fences, Lanes); }

void Races::add(History &To, LaneMask Lanes) const {
  if (To.Time != Now) {
    LaneMask Past = To.Any | To.Latest;
    if (To.Time < TurnBegin || any_of(
                                   Fences,
                                   [&](auto Fence) {
                                     return Fence.second > To.Time &&
                                            !((Past | Lanes) & ~Fence.first);
                                   })) {
      To = {};
    } else {
      To.Any = Past;
      To.Every &= std::exchange(To.Latest, 0);
    }
  }
  To.By = Current;
  To.Time = Now;
  To.Wave = CurrentWave;
  To.Latest |= Lanes;
  To.IsOrdered &= Current->Memory.IsOrdered;
}

/// The lanes whose accesses in \p Past may come after that of \p Lane.
LaneMask Races::rivalsIn(const History &Past, unsigned Lane) const {
  if (Past.Time < TurnBegin || has(Past.Latest & Past.Every, Lane))
    return 0;
  return withoutOrder((Past.Any | Past.Latest) & ~only(Lane), Past, Lane);
}

/// The lanes that took part in \p Past, and miss the current step. If that
/// repeats a store in a loop, the compiler may make one of the two.
LaneMask Races::dropoutsOf(const History &Past, unsigned Lane) const {
  if (Past.Time < TurnBegin)
    return 0;
  return withoutOrder((Past.Any | Past.Latest) & ~Meetings.back().first, Past,
                      Lane);
}

/// Those of \p Rivals that nothing has put ahead of \p Lane since \p Past.
LaneMask Races::withoutOrder(LaneMask Rivals, const History &Past,
                             unsigned Lane) const {
  auto Clear = [&](const Gatherings &List) {
    for (auto [Lanes, Time] : List)
      if (Time >= Past.Time && has(Lanes, Lane))
        Rivals &= ~Lanes;
  };
  Clear(Fences);
  if (Past.IsOrdered && Current->Memory.IsOrdered)
    Clear(Meetings);
  return Rivals;
}

static bool areSaidToBeDisjoint(const Step &A, const Step &B) {
  const Argument *BaseA = A.Memory.Base, *BaseB = B.Memory.Base;
  if (BaseA && BaseB && BaseA != BaseB &&
      (BaseA->hasNoAliasAttr() || BaseB->hasNoAliasAttr()))
    return true;
  AAMDNodes TagsA = A.Source->getAAMetadata(),
            TagsB = B.Source->getAAMetadata();
  if (!TagsA || !TagsB)
    return false;
  if (!ScopedNoAliasAAResult::mayAliasInScopes(TagsA.Scope, TagsB.NoAlias) ||
      !ScopedNoAliasAAResult::mayAliasInScopes(TagsB.Scope, TagsA.NoAlias))
    return true;
  // This looks at nothing but the tags.
  TargetLibraryInfoImpl Library(A.Source->getModule()->getTargetTriple());
  TargetLibraryInfo LibraryInfo(Library);
  AAResults Nothing(LibraryInfo);
  SimpleAAQueryInfo Query(Nothing);
  MemoryLocation AtA = MemoryLocation::getBeforeOrAfter(A.Source, TagsA),
                 AtB = MemoryLocation::getBeforeOrAfter(B.Source, TagsB);
  return TypeBasedAAResult(false).alias(AtA, AtB, Query, nullptr) ==
         AliasResult::NoAlias;
}

/// One of \p Past and the current access is a store.
const char *Races::checkPromises(const History &Past, LaneMask Lanes) {
  if (!Past.By)
    return nullptr;
  if (Past.By->Memory.IsInvariant || Current->Memory.IsInvariant)
    return "a store to memory that is read as constant";
  if (Past.Wave != CurrentWave || !(Past.Latest & Lanes) || Past.By == Current)
    return nullptr;
  auto [Found, IsNew] = Disjoint.try_emplace({Past.By, Current});
  if (IsNew)
    Found->second = areSaidToBeDisjoint(*Past.By, *Current);
  return Found->second ? "an overlap of accesses that promise not to alias"
                       : nullptr;
}

Races::Finding Races::read(Place At, unsigned Bytes, LaneMask Lanes) {
  Finding Found;
  for (unsigned I = 0; I != Bytes && !Found.BrokenPromise; ++I) {
    Byte &B = byteAt(At + I);
    Found.BrokenPromise = checkPromises(B.Writes, Lanes);
    Found.IsRace |= (Loads.lookup(keyOfLoad(At + I)) & Lanes) != 0;
    if (B.Writes.Time >= TurnBegin)
      for (unsigned Lane : LanesIn(Lanes))
        Found.IsRace |= rivalsIn(B.Writes, Lane) != 0;
    // No later load may hide that one took the byte for constant.
    if (!B.Reads.By || !B.Reads.By->Memory.IsInvariant)
      add(B.Reads, Lanes);
  }
  return Found;
}

Races::Finding Races::write(Place At, unsigned Bytes, unsigned Lane,
                            uint64_t Changed) {
  Finding Found;
  for (unsigned I = 0; I != Bytes && !Found.BrokenPromise; ++I) {
    Byte &B = byteAt(At + I);
    Found.BrokenPromise = checkPromises(B.Reads, only(Lane));
    if (!Found.BrokenPromise)
      Found.BrokenPromise = checkPromises(B.Writes, only(Lane));

    LaneMask Readers = rivalsIn(B.Reads, Lane);
    if (Readers && (I >= 64 || has(Changed, I))) {
      LaneMask &Known = Loads[keyOfLoad(At + I)];
      IsOutdated |= (Readers & ~Known) != 0;
      Known |= Readers;
    }

    // Any lane may win a store that several make at once.
    bool IsAtOnce = B.Writes.Time == Now;
    bool IsRace = rivalsIn(B.Writes, Lane) || dropoutsOf(B.Writes, Lane) ||
                  (IsAtOnce && !Current->Memory.IsUpdate);
    if (!IsRace && !IsAtOnce)
      B.Writes = {};
    add(B.Writes, only(Lane));
    Found.IsRace |= IsRace;
  }
  return Found;
}
