#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "program/program.hpp"
#include "report/claims_document.hpp"
#include "report/pictures.hpp"
#include "report/reproduction.hpp"
#include "report/rivals.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"

namespace skerry {
namespace {

constexpr const char* introduction =
    "Skerry's runs beside two papers: Zarth and Ludermir's island differential evolution, and Wong "
    "et al.'s switching genetic algorithm. scripts/reproduce writes this page from the run files "
    "beside it.";

struct Options {
  std::string folder;
  std::vector<std::string> peers;
  std::uint64_t seed = 0;
};

Document table_section(const FilledTable& filled) {
  Document section{{Heading{filled.table.title, 3}}};
  if (filled.rows.empty()) return section.add(Paragraph{filled.table.name + " was not run."});
  return section.append(describe_table(filled.table, filled.rows));
}

Document peers_section(const std::vector<std::string>& files, const std::vector<RunRecord>& runs) {
  if (files.empty()) return {};
  std::vector<std::string> names;
  for (const std::string& file : files) add_once(names, std::filesystem::path(file).filename());
  Document section{{Heading{"Against ordinary classifiers", 3},
                    Paragraph{fmt::format("These runs were made earlier, and are read from {}.",
                                          fmt::join(names, ", "))}}};
  return section.append(describe_rivals(runs));
}

/// The folder may be a project's own, with a README of its own.
void check_page(const std::filesystem::path& page) {
  const std::string_view opening = std::string_view(introduction).substr(0, 20);
  if (!std::filesystem::exists(page) || read_file(page).find(opening) != std::string::npos) return;
  throw InputError("{}: this is no earlier report, and would be replaced; move it", page.string());
}

void report(const Options& options) {
  const std::filesystem::path page = std::filesystem::path(options.folder) / "README.md";
  check_page(page);
  const Reproduction reproduction = read_reproduction(options.folder, options.seed);
  TableRows rows = reproduction.paper_rows();
  std::vector<RunRecord> beyond = all_runs(reproduction.beyond.rows);
  const std::vector<RunRecord> peers = read_rivals(options.peers, beyond);

  const std::vector<Judgement> judgements = judge(both_papers(), rows);
  const Pictures pictures{options.folder, picture_note(reproduction.made_by)};

  Document document{{Heading{"Verdicts", 2}}};
  document.append(describe_claims(judgements))
      .add(Heading{"The papers' tables", 2})
      .add(Paragraph{table_legend});
  for (const FilledTable& filled : reproduction.paper_tables)
    document.append(table_section(filled));
  document.append(pictures.spread(rows)).append(pictures.islands(rows));

  document.add(Heading{"What the papers leave open", 2})
      .append(table_section(reproduction.penalties))
      .append(pictures.penalties(reproduction.penalties.rows))
      .append(table_section(reproduction.future));

  document.add(Heading{"Beyond the papers", 2}).append(table_section(reproduction.beyond));
  document.append(peers_section(options.peers, peers))
      .add(Paragraph{"results/benchmark/README.md compares the memetic method with LightGBM, "
                     "CatBoost and others on many more tables."});

  std::ranges::copy_if(peers, std::back_inserter(beyond),
                       [](const RunRecord& run) { return run.method != flagship_method; });
  document.append(pictures.size(beyond)).append(table_section(reproduction.optimizers));
  if (!reproduction.optimizers.rows.empty()) {
    document.add(
        Paragraph{"table-optimizers/table.md has these runs' settings, convergence plots and "
                  "critical-difference diagrams."});
  }

  Document opening{{Heading{"Results"}, Paragraph{introduction}}};
  opening.append(describe_tally(judgements)).append(pictures.agreement(rows));

  for (const FilledTable* more :
       {&reproduction.penalties, &reproduction.future, &reproduction.beyond})
    rows.insert(rows.end(), more->rows.begin(), more->rows.end());
  document.add(Heading{"How the runs were made", 2})
      .add(describe_makers(reproduction.made_by, reproduction.seed))
      .add(Paragraph{"The settings:"})
      .add(describe_settings(rows));
  write_file(page.parent_path() / "verdicts.csv",
             render({{verdict_figures(judgements, reproduction.made_by)}}, Format::csv));
  write_file(page, render(Document(opening).append(document), Format::markdown));
  // A page is read from the top, but a terminal shows the end.
  opening.add(Paragraph{"The whole report is " + page.string()});
  fmt::print("{}", render(document.append(opening), Format::text));
}

}  // namespace
}  // namespace skerry

int main(int argc, char** argv) {
  skerry::Options options;
  return skerry::run_program(
      {.name = "paper-report",
       .summary = "Judges the papers' claims, and writes all tables and plots as one report",
       .flags = {{"DIR", &options.folder, "Holds each table's --out folder, under the table's name",
                  true},
                 {"--peers", &options.peers,
                  "A run file of other classifiers, on table-beyond's folds"}},
       .run = [&] { skerry::report(options); },
       .seed = &options.seed,
       .footer = "It prints the report, and writes it to DIR as README.md, verdicts.csv and SVG "
                 "files. It "
                 "trains one run again for its trace. --seed, if given, must be that of the runs."},
      argc, argv);
}
