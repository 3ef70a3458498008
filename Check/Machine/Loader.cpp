//===- Loader.cpp - Object files, linked ----------------------------------===//

#include "Machine/Loader.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::object;
using namespace llvm::support::endian;

namespace quadrille::check::machine {

static constexpr uint64_t LargestImage = 64 << 20;
/// Each undefined symbol has 4 GiB to itself, from here on.
static constexpr uint64_t UndefinedBase = layout::MachineImage + (8ull << 32);

namespace {

struct RelocationKind {
  uint32_t Type;
  uint8_t Bytes;
  bool IsRelative, IsHighHalf, UsesGOT;
};

constexpr RelocationKind RelocationKinds[] = {
    {ELF::R_AMDGPU_ABS32_LO, 4, false, false, false},
    {ELF::R_AMDGPU_ABS32_HI, 4, false, true, false},
    {ELF::R_AMDGPU_ABS32, 4, false, false, false},
    {ELF::R_AMDGPU_ABS64, 8, false, false, false},
    {ELF::R_AMDGPU_REL32, 4, true, false, false},
    {ELF::R_AMDGPU_REL32_LO, 4, true, false, false},
    {ELF::R_AMDGPU_REL32_HI, 4, true, true, false},
    {ELF::R_AMDGPU_REL64, 8, true, false, false},
    {ELF::R_AMDGPU_REL16, 2, true, false, false},
    {ELF::R_AMDGPU_GOTPCREL, 4, true, false, true},
    {ELF::R_AMDGPU_GOTPCREL32_LO, 4, true, false, true},
    {ELF::R_AMDGPU_GOTPCREL32_HI, 4, true, true, true}};

struct ObjectFile {
  explicit ObjectFile(ELF64LEFile File) : File(std::move(File)) {}

  ELF64LEFile File;
  ELF64LE::ShdrRange Sections;
  /// By section. Zero if it is not loaded.
  std::vector<uint64_t> SectionAddresses;
  ELF64LE::SymRange Symbols;
  StringRef Names;
};

class Linker {
public:
  explicit Linker(const Module &Source);
  Expected<Program> run(ArrayRef<StringRef> Files);

private:
  Error addObject(StringRef Bytes);
  Error addSection(const ELF64LE::Shdr &Header);
  Error defineSymbols(unsigned Index, uint8_t Binding);
  Expected<uint64_t> addressOf(const ObjectFile &Object, uint32_t Index);
  Error relocate(const ObjectFile &Object, const ELF64LE::Shdr &Table);
  Error apply(uint32_t Type, uint64_t At, uint64_t Target,
              std::optional<int64_t> Addend);

  Program Linked;
  std::vector<ObjectFile> Objects;
  DenseMap<uint64_t, uint64_t> GOTEntries;
  uint64_t FreeLDS = 0, FreeUndefined = UndefinedBase;
};

} // namespace

ArrayRef<uint8_t> Program::bytesFrom(uint64_t Address) const {
  if (Address - CodeBase < Code.size())
    return ArrayRef(Code).drop_front(Address - CodeBase);
  if (Address - DataBase < Data.size())
    return ArrayRef(Data).drop_front(Address - DataBase);
  return {};
}

StringRef Program::undefinedAt(uint64_t Address) const {
  for (const auto &[Name, Found] : Symbols)
    if (!Found.Object && Found.At.Address == Address)
      return Name;
  return {};
}

Linker::Linker(const Module &Source) {
  const DataLayout &Layout = Source.getDataLayout();
  for (const GlobalVariable &Variable : Source.globals())
    if (Variable.getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS &&
        !Variable.hasExternalLinkage())
      FreeLDS += Layout.getTypeAllocSize(Variable.getValueType()) +
                 Layout.getPreferredAlign(&Variable).value() + 16;

  constexpr uint32_t Swizzled = 1u << 31;
  Linked.Symbols["SCRATCH_RSRC_DWORD0"].At = {Space::Global,
                                              Lo_32(ScratchBase)};
  Linked.Symbols["SCRATCH_RSRC_DWORD1"].At = {Space::Global,
                                              Hi_32(ScratchBase) | Swizzled};
}

Error Linker::addSection(const ELF64LE::Shdr &Header) {
  ObjectFile &Object = Objects.back();
  uint64_t &Address = Object.SectionAddresses.emplace_back(0);
  ArrayRef<uint8_t> Contents;
  if (Header.sh_type != ELF::SHT_NOBITS)
    if (Error E = Object.File.getSectionContents(Header).moveInto(Contents))
      return E;
  StringRef Name;
  if (Error E = Object.File.getSectionName(Header).moveInto(Name))
    return E;

  if (Name == ".AMDGPU.config")
    Linked.Notes.back().Config = toStringRef(Contents);
  if (Header.sh_type == ELF::SHT_NOTE) {
    Error Malformed = Error::success();
    for (const ELF64LE::Note &Note : Object.File.notes(Header, Malformed))
      if (Note.getType() == ELF::NT_AMDGPU_METADATA)
        Linked.Notes.back().Metadata = Note.getDescAsStringRef(4);
    return Malformed;
  }
  if (Header.sh_type == ELF::SHT_SYMTAB) {
    if (Error E = Object.File.symbols(&Header).moveInto(Object.Symbols))
      return E;
    return Object.File.getStringTableForSymtab(Header).moveInto(Object.Names);
  }
  if (!(Header.sh_flags & ELF::SHF_ALLOC))
    return Error::success();

  bool IsCode = Header.sh_flags & ELF::SHF_EXECINSTR;
  std::vector<uint8_t> &Image = IsCode ? Linked.Code : Linked.Data;
  uint64_t Start = alignTo(
      Image.size(), std::clamp<uint64_t>(Header.sh_addralign, 4, 1 << 16));
  if (Header.sh_size > LargestImage || Start + Header.sh_size > LargestImage)
    return createStringError("the section " + Name + " ends beyond " +
                             Twine(LargestImage) + " bytes");
  Image.resize(Start + Header.sh_size);
  copy(Contents, Image.begin() + Start);
  Address = (IsCode ? CodeBase : DataBase) + Start;
  if (IsCode)
    Linked.CodeSections.push_back({unsigned(Objects.size() - 1),
                                   Header.sh_offset, Address, Header.sh_size});
  return Error::success();
}

Error Linker::addObject(StringRef Bytes) {
  Expected<ELF64LEFile> File = ELF64LEFile::create(Bytes);
  if (!File)
    return File.takeError();
  const ELF64LE::Ehdr &Header = File->getHeader();
  if (!Header.checkMagic() || Header.e_machine != ELF::EM_AMDGPU ||
      Header.getFileClass() != ELF::ELFCLASS64 || Header.e_type != ELF::ET_REL)
    return createStringError("not a relocatable AMDGPU object");

  ObjectFile &Object = Objects.emplace_back(std::move(*File));
  Linked.Notes.emplace_back();
  if (Error E = Object.File.sections().moveInto(Object.Sections))
    return E;
  for (const ELF64LE::Shdr &Section : Object.Sections)
    if (Error E = addSection(Section))
      return E;
  return Error::success();
}

/// None unless \p Sym is in a section that is loaded.
static std::optional<uint64_t> loadedAddress(const ObjectFile &Object,
                                             const ELF64LE::Sym &Sym) {
  if (Sym.st_shndx >= Object.SectionAddresses.size() ||
      !Object.SectionAddresses[Sym.st_shndx])
    return {};
  return Object.SectionAddresses[Sym.st_shndx] + Sym.st_value;
}

Error Linker::defineSymbols(unsigned Index, uint8_t Binding) {
  const ObjectFile &Object = Objects[Index];
  for (const ELF64LE::Sym &Sym : Object.Symbols) {
    if (Sym.getBinding() != Binding)
      continue;
    StringRef Name;
    if (Error E = Sym.getName(Object.Names).moveInto(Name))
      return E;
    Symbol Defined{{}, Sym.st_size, Sym.getType(), Index};
    if (std::optional<uint64_t> Address = loadedAddress(Object, Sym)) {
      Defined.At = {Space::Global, *Address};
      if (Defined.Type == ELF::STT_FUNC ||
          Defined.Type == ELF::STT_AMDGPU_HSA_KERNEL)
        Linked.Notes[Index].Functions.push_back(*Address);
    } else if (Sym.st_shndx == ELF::SHN_AMDGPU_LDS &&
               !Linked.Symbols.contains(Name)) {
      // The value of such a symbol is its alignment.
      FreeLDS = alignTo(FreeLDS, std::max<uint64_t>(Sym.st_value, 1));
      Defined.At = {Space::Local, FreeLDS};
      FreeLDS += Sym.st_size;
    } else if (Sym.isCommon() && Sym.st_size <= LargestImage &&
               Linked.Data.size() <= LargestImage) {
      uint64_t Start = alignTo(Linked.Data.size(), 256);
      Defined.At = {Space::Global, DataBase + Start};
      Linked.Data.resize(Start + Sym.st_size);
    } else {
      continue;
    }
    if (!Name.empty())
      Linked.Symbols.try_emplace(Name, Defined);
  }
  return Error::success();
}

Expected<uint64_t> Linker::addressOf(const ObjectFile &Object, uint32_t Index) {
  if (Index >= Object.Symbols.size())
    return createStringError("a relocation names no symbol");
  const ELF64LE::Sym &Sym = Object.Symbols[Index];
  if (!Index || Sym.isAbsolute())
    return Sym.st_value;
  if (Sym.getBinding() == ELF::STB_LOCAL)
    if (std::optional<uint64_t> Address = loadedAddress(Object, Sym))
      return *Address;

  Expected<StringRef> Name = Sym.getName(Object.Names);
  if (!Name)
    return Name.takeError();
  auto [Found, IsUndefined] = Linked.Symbols.try_emplace(*Name);
  if (IsUndefined) {
    Found->second.At = {Space::Global, FreeUndefined};
    Found->second.Type = ELF::STT_OBJECT;
    FreeUndefined += 1ull << 32;
  }
  return Found->second.At.Address;
}

Error Linker::apply(uint32_t Type, uint64_t At, uint64_t Target,
                    std::optional<int64_t> Addend) {
  const auto *Kind = find_if(RelocationKinds, [&](const RelocationKind &Row) {
    return Row.Type == Type;
  });
  if (Kind == std::end(RelocationKinds))
    return createStringError("no model of the relocation " +
                             getELFRelocationTypeName(ELF::EM_AMDGPU, Type));
  if (Linked.bytesFrom(At).size() < Kind->Bytes)
    return createStringError("a relocation lies outside its section");

  if (Kind->UsesGOT) {
    auto [Entry, IsNew] =
        GOTEntries.try_emplace(Target, alignTo(Linked.Data.size(), 8));
    if (IsNew) {
      Linked.Data.resize(Entry->second + 8);
      write64le(&Linked.Data[Entry->second], Target);
    }
    Target = DataBase + Entry->second;
  }

  uint8_t *Field =
      At < DataBase ? &Linked.Code[At - CodeBase] : &Linked.Data[At - DataBase];
  if (!Addend)
    Addend = Kind->Bytes == 8   ? int64_t(read64le(Field))
             : Kind->Bytes == 4 ? int32_t(read32le(Field))
                                : int16_t(read16le(Field));
  uint64_t Value = Target + *Addend - (Kind->IsRelative ? At : 0);
  if (Kind->IsHighHalf)
    Value >>= 32;
  // A branch counts dwords from the next instruction.
  if (Type == ELF::R_AMDGPU_REL16)
    Value = (Value - 4) / 4;
  for (unsigned Byte = 0; Byte != Kind->Bytes; ++Byte)
    Field[Byte] = Value >> 8 * Byte;
  return Error::success();
}

Error Linker::relocate(const ObjectFile &Object, const ELF64LE::Shdr &Table) {
  if (Table.sh_info >= Object.SectionAddresses.size())
    return createStringError("a relocation names no section");
  uint64_t Base = Object.SectionAddresses[Table.sh_info];
  if (!Base)
    return Error::success();

  auto ApplyAll = [&](auto Entries, auto AddendOf) -> Error {
    if (!Entries)
      return Entries.takeError();
    for (const auto &Entry : *Entries) {
      if (Entry.getType(false) == ELF::R_AMDGPU_NONE)
        continue;
      Expected<uint64_t> Target = addressOf(Object, Entry.getSymbol(false));
      if (!Target)
        return Target.takeError();
      if (Error E = apply(Entry.getType(false), Base + Entry.r_offset, *Target,
                          AddendOf(Entry)))
        return E;
    }
    return Error::success();
  };
  if (Table.sh_type == ELF::SHT_REL)
    return ApplyAll(Object.File.rels(Table),
                    [](const ELF64LE::Rel &) { return std::nullopt; });
  return ApplyAll(Object.File.relas(Table), [](const ELF64LE::Rela &Entry) {
    return int64_t(Entry.r_addend);
  });
}

Expected<Program> Linker::run(ArrayRef<StringRef> Files) {
  for (StringRef Bytes : Files)
    if (Error E = addObject(Bytes))
      return E;
  for (uint8_t Binding : {ELF::STB_GLOBAL, ELF::STB_WEAK, ELF::STB_LOCAL})
    for (unsigned Index = 0; Index != Objects.size(); ++Index)
      if (Error E = defineSymbols(Index, Binding))
        return E;
  for (const ObjectFile &Object : Objects)
    for (const ELF64LE::Shdr &Table : Object.Sections)
      if (Table.sh_type == ELF::SHT_REL || Table.sh_type == ELF::SHT_RELA)
        if (Error E = relocate(Object, Table))
          return E;

  for (DriverNotes &Notes : Linked.Notes) {
    sort(Notes.Functions);
    Notes.Functions.erase(unique(Notes.Functions), Notes.Functions.end());
  }
  return std::move(Linked);
}

Expected<Program> link(ArrayRef<StringRef> Objects, const Module &Source) {
  return Linker(Source).run(Objects);
}

} // namespace quadrille::check::machine
