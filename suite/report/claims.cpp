#include "report/claims.hpp"

namespace skerry {
namespace {

using enum Relation;

Reference ours(std::string entry) {
  return {Reference::Kind::ours, std::move(entry)};
}

Reference published(std::string method) {
  return {Reference::Kind::published, std::move(method)};
}

Reference largest_class() {
  return {Reference::Kind::largest_class, "the largest class"};
}

Reference nothing(std::string reason) {
  return {Reference::Kind::none, std::move(reason)};
}

std::vector<Claim> island_de_claims() {
  const Case cancer1{"cancer1", {Splits::proben1}};
  const Case cancer2{"cancer2", {Splits::proben1}};
  const Case cancer3{"cancer3", {Splits::proben1}};
  // Section IV names both protocols for these two.
  const Case diabetes{"diabetes", {Splits::tenfold, Splits::quarters}};
  const Case thyroid{"thyroid", diabetes.readings};
  const std::vector<Case> both = {diabetes, thyroid};
  const std::vector<Case> all = {cancer1, cancer2, cancer3, diabetes, thyroid};
  // In Table I the paper's method is weight decay on cancer1 and cancer3, and plain on cancer2.
  return {
      {"Plain DE has the published error", all, "island-de", similar, published("DE")},
      {"Weight decay has the published error", all, "island-de-wd", similar, published("DE:WD")},
      {"Weight elimination has the published error", all, "island-de-we", similar,
       published("DE:WE")},
      {"DE beats PROBEN1's best network", {cancer1}, "island-de-wd", lower, published("N-BP")},
      {"DE matches PROBEN1's best network", {cancer2}, "island-de", similar, published("P-BP")},
      {"DE matches PROBEN1's best network", {cancer3}, "island-de-wd", similar, published("P-BP")},
      {"DE beats MGNN", {cancer1}, "island-de-wd", lower, published("MGNN")},
      {"DE beats MGNN", {cancer2}, "island-de", lower, published("MGNN")},
      {"DE beats MGNN", {cancer3}, "island-de-wd", lower, published("MGNN")},
      {"DE beats Ludermir et al. 2006", both, "island-de", lower,
       published("Ludermir et al. 2006")},
      {"DE needs fewer hidden neurons than that method", both, "island-de", lower,
       published("Ludermir et al. 2006"), "hidden"},
      {"Weight decay lowers the error",
       {cancer1, cancer3},
       "island-de-wd",
       lower,
       ours("island-de")},
      {"Weight decay brings no gain", both, "island-de-wd", not_lower, ours("island-de")},
      {"Weight elimination brings no gain", all, "island-de-we", not_lower, ours("island-de")},
      {"DE finds smaller networks than MGNN",
       {{"cancer", {Splits::proben1}}},
       "",
       lower,
       nothing("the paper gives no sizes")},
      {"Growing gives smaller networks than pruning",
       {{"any", {Splits::proben1}}},
       "",
       lower,
       nothing("the paper names no pruning result")}};
}

std::vector<Claim> switching_ga_claims() {
  const Case cancer{"cancer", {Splits::resampled}};
  const std::vector<Case> both = {cancer, {"thyroid", cancer.readings}};
  return {{"The pruned network is a working classifier (implied)", both, "ga-switch", much_lower,
           largest_class()},
          {"Switches drop inputs", both, "ga-switch", lower, ours("ga"), "inputs"},
          {"Switches drop hidden neurons", both, "ga-switch", lower, ours("ga"), "hidden"},
          {"Switches leave the error about the same", both, "ga-switch", similar, ours("ga")},
          {"Switches lower the error slightly", {cancer}, "ga-switch", lower, ours("ga")},
          {"Backpropagation has the lower error", both, "backprop", lower, ours("ga-switch")},
          {"The GA beats EPNet (as Table 4 prints it)",
           // The paper's own splits, and the one that EPNet most likely had.
           {{"cancer", {Splits::resampled, Splits::in_order}}},
           "ga-switch",
           lower,
           published("EPNet")},
          {"Backpropagation has the published error", both, "backprop", similar,
           published("Backpropagation")},
          {"The plain GA has the published error", both, "ga", similar, published("GA")},
          {"The GA with switches has the published error", both, "ga-switch", similar,
           published("GA with switches")},
          {"It keeps the published number of inputs", both, "ga-switch", similar,
           published("GA with switches"), "inputs"},
          {"It keeps one hidden neuron", both, "ga-switch", similar, published("GA with switches"),
           "hidden"}};
}

}  // namespace

const std::vector<Paper>& both_papers() {
  static const std::vector<Paper> both = {{"Island DE (Zarth and Ludermir)", island_de_claims()},
                                          {"Switching GA (Wong et al.)", switching_ga_claims()}};
  return both;
}

}  // namespace skerry
