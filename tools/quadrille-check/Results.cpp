//===- Results.cpp - What quadrille-check prints --------------------------===//

#include "Results.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::judge;

static constexpr StringLiteral StatusNames[] = {"right", "wrong", "bad input",
                                                "not judged"};

/// A name in IR, or a path, may hold any bytes.
static std::string asText(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

static json::Value toJSON(const FileResult &File) {
  json::Array Functions;
  for (const auto &[Report, Command, Blame] : File.Functions)
    Functions.push_back(
        json::Object{{"name", asText(Report.Function)},
                     {"verdict", StatusNames[unsigned(Report.Result)]},
                     {"reason", asText(Report.Reason)},
                     {"inputs", asText(Report.Inputs)},
                     {"runs", Report.Runs},
                     {"values", Report.Values},
                     {"undecided", Report.Undecided},
                     {"coverage", Report.Coverage},
                     {"command", asText(Command)},
                     {"blame", Blame}});
  return json::Object{{"file", asText(File.Path)},
                      {"verdict", StatusNames[unsigned(File.Result)]},
                      {"reason", asText(File.Failure)},
                      {"functions", std::move(Functions)}};
}

std::string FileResult::serialize() const {
  return formatv("{0}", toJSON(*this));
}

FileResult FileResult::deserialize(std::string Path, StringRef Text) {
  auto TextOf = [](const json::Object &Fields, StringRef Key) {
    return Fields.getString(Key)->str();
  };
  auto VerdictOf = [&](const json::Object &Fields) {
    return find(StatusNames, TextOf(Fields, "verdict")) - StatusNames;
  };

  json::Value Parsed = cantFail(json::parse(Text));
  const json::Object &File = *Parsed.getAsObject();
  FileResult Result{std::move(Path), Status(VerdictOf(File)),
                    TextOf(File, "reason")};
  for (const json::Value &Entry : *File.getArray("functions")) {
    const json::Object &Fields = *Entry.getAsObject();
    Result.Functions.push_back(
        {{TextOf(Fields, "name"), check::Verdict(VerdictOf(Fields)),
          TextOf(Fields, "reason"), TextOf(Fields, "inputs"),
          unsigned(*Fields.getInteger("runs")),
          uint64_t(*Fields.getInteger("values")),
          uint64_t(*Fields.getInteger("undecided")),
          *Fields.getNumber("coverage")},
         TextOf(Fields, "command"),
         TextOf(Fields, "blame")});
  }
  return Result;
}

void Results::print(const FileResult &File) const {
  if (File.Result == Status::BadInput)
    WithColor::error(errs(), "quadrille-check")
        << File.Path << ": " << File.Failure << "\n";
  else if (File.Functions.empty())
    outs() << File.Path << ": not judged: " << File.Failure << "\n";
  for (const auto &[Report, Command, Blame] : File.Functions) {
    if (IsBatch && Report.Result == check::Verdict::Right)
      continue;
    Report.print(outs() << File.Path << ": ");
    if (!Command.empty())
      outs() << "  to repeat: " << Command << "\n";
    if (!Blame.empty())
      outs() << "  blame: " << Blame << "\n";
  }
  outs().flush();
}

void Results::add(size_t Index, FileResult Result) {
  ++Counts[unsigned(Result.Result)];
  Files[Index] = std::move(Result);
  bool ShowsProgress = IsBatch && errs().is_displayed();
  if (ShowsProgress)
    errs() << "\r\033[K";
  for (; !AsJSON && Printed != Files.size() && Files[Printed]; ++Printed)
    print(*Files[Printed]);
  if (++Done != Files.size() && ShowsProgress)
    errs() << Done << " of " << Files.size() << " files";
}

Status Results::finish() {
  if (AsJSON) {
    json::Object ByStatus;
    for (auto [Name, Count] : zip(StatusNames, Counts))
      ByStatus[Name] = Count;
    json::Array Entries;
    for (const std::optional<FileResult> &File : Files)
      Entries.push_back(toJSON(*File));
    outs() << formatv(
        "{0:2}\n", json::Value(json::Object{{"files", std::move(Entries)},
                                            {"counts", std::move(ByStatus)}}));
  } else if (IsBatch) {
    double Coverage = 0;
    unsigned Right = 0;
    for (const std::optional<FileResult> &File : Files)
      for (const FunctionResult &Entry : File->Functions)
        if (Entry.Report.Result == check::Verdict::Right) {
          Coverage += Entry.Report.Coverage;
          ++Right;
        }
    outs() << formatv(
        "{0} files: {1} right, {2} wrong, {4} not judged, {3} bad input\n",
        Files.size(), Counts[0], Counts[1], Counts[2], Counts[3]);
    if (Right)
      outs() << formatv(
          "In a right function, {0:P0} of the instructions ran on average.\n",
          Coverage / Right);
  }
  for (Status Worst : {Status::Wrong, Status::BadInput, Status::NotJudged})
    if (Counts[unsigned(Worst)])
      return Worst;
  return Status::Right;
}
