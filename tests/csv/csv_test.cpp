#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/test/unit_test.hpp>
#include <map>

#include "csv/csv_reader.hpp"
#include "csv/csv_writer.hpp"
#include "data/limits.hpp"
#include "skerry/data/read_table.hpp"
#include "support/support.hpp"

namespace skerry {
namespace {

using testing::mentions;
using Texts = std::vector<std::string>;

Table read(std::string_view text, const TableOptions& options = {}) {
  return read_table(testing::ScratchFolder().write("t.csv", text), options);
}

std::string refusal(std::string_view text, const TableOptions& options = {}) {
  return testing::refusal([&] { read(text, options); });
}

std::string notes(const Table& table) {
  return fmt::format("{}", fmt::join(table.source.notes, "\n"));
}

/// A column's values, with each category by its name.
std::string shown(const Column& column) {
  Texts cells;
  for (const float value : column.values) {
    cells.push_back(column.categories.empty() ? fmt::format("{}", value)
                                              : column.categories.at(static_cast<Label>(value)));
  }
  return fmt::format("{}", fmt::join(cells, "|"));
}

std::string shown(const Table& table) {
  std::string text;
  for (const Column& column : table.columns) text += shown(column) + " / ";
  return text + fmt::format("{} {}", fmt::join(table.classes, "|"), fmt::join(table.labels, ""));
}

/// `rows` rows: the column under test, an ordinary input, and a label.
template <class Cell>
std::string file_with(std::string_view name, std::size_t rows, Cell cell) {
  std::string text = fmt::format("{},x,y\n", name);
  for (std::size_t row = 0; row < rows; ++row) {
    text += fmt::format("{},{}.5,{}\n", cell(row), row % 7, row % 2 == 0 ? "even" : "odd");
  }
  return text;
}

/// The cells as the first of two columns, parted by `delimiter`.
std::string column_of(const Texts& cells, char delimiter = ';') {
  std::string text = fmt::format("c{}y\n", delimiter);
  for (std::size_t row = 0; row < cells.size(); ++row) {
    text += fmt::format("\"{}\"{}{}\n", cells[row], delimiter, row % 2 == 0 ? "even" : "odd");
  }
  return text;
}

BOOST_AUTO_TEST_SUITE(csv)

BOOST_AUTO_TEST_CASE(written_cells_read_back_with_their_lines_across_any_buffer_boundary) {
  const Texts parts = {"a", "é", ",", ";", "\"", "\n", " ", "1.5", "\t"};
  Rng rng(1);
  std::string text;
  std::map<std::size_t, Texts> rows;
  for (std::size_t line = 1; text.size() < 400'000;) {
    Texts& cells = rows[line] = Texts(3, "<");
    for (std::string& cell : cells) {
      while (rng.below(5) != 0) cell += parts[rng.below(parts.size())];
      cell += '>';
    }
    for (const char byte : csv_row(cells)) {
      text += byte == '\n' ? "\r\n" : std::string(1, byte);
      line += byte == '\n' ? 1 : 0;
    }
  }
  const testing::ScratchFolder folder;
  CsvReader reader(folder.write("t.csv", text));
  std::map<std::size_t, Texts> found;
  for (Record row; reader.next(row);) {
    for (std::size_t at = 0; at < row.size(); ++at) found[row.line].emplace_back(row[at]);
  }
  BOOST_TEST((found == rows));
}

BOOST_AUTO_TEST_CASE(formulas_are_escaped_and_numbers_never) {
  const Texts cells = {"=1+1", "@a", "-1+2", "+x", "-1", "+2.5", "-1e3", "-", "a=b"};
  BOOST_TEST(csv_row(cells, Formulas::escape) == "'=1+1,'@a,'-1+2,'+x,-1,+2.5,-1e3,-,a=b\n");
  BOOST_TEST(csv_cell("=1+1") == "=1+1");
}

BOOST_AUTO_TEST_CASE(every_ordinary_way_to_save_a_table_reads_alike) {
  const Texts forms = {
      "a,b,y\n1.5,été,yes\n-2,red,no\n,red,yes\n1000,été,no\n",
      "a;b;y\r\n1,5;été;yes\r\n-2;red;no\r\nNA;red;yes\r\n1.000,0;été;no",
      "a\tb\ty\r1.5\tété\tyes\r−2\tred\tno\r?\tred\tyes\r1e3\tété\tno\r",
      "\ufeff\"a\",\"b\",\"y\"\n\"1,5\",\" été \",yes\n-2,red,no\nNaN,red,yes\n+1000,été,no\n",
      "\n a , b , y \n\n 1.5 , été , yes\u00a0\n,,\n-2,red,no\n  \n,red,yes\n1000,été,no\n,,\n",
      "Survey, spring\n\na,b,y\n1.5,été,yes\n-2,red,no\n,red,yes\n1000,été,no\n",
      "Survey;;\n;;\na;b;y\n1,5;été;yes\n(2);red;no\n;red;yes\n1 000;été;no\n",
      "sep=;\na;b;y;\n1.5;été;yes;\n-2;red;no;\n;red;yes;\n1,000;été;no;\n",
      "a,b,y\n$1.5,été,yes,\n-$2,red,no,\n,red,yes,\n\"$1,000.00\",été,no,\n",
      "1.5,été,yes\n-2,red,no\n,red,yes\n1000,été,no\n",
      ",a,b,y\n0,1.5,été,yes\n1,-2,red,no\n5,,red,yes\n7,1000,été,no\n",
      "a|b|y\n1.5|été|yes\n-2|red|no\n|red|yes\n1000|été|no\n",
      "sep=:\r\na:b:y\r\n1.5:été:yes\r\n-2:red:no\r\n:red:yes\r\n1000:été:no\r\n",
      "    a    b  y\n  1,5  été  yes \n   -2  red  no\n   NA  red  yes\n 1000  été  no\n",
      "a b y\n1.5 été yes\n-2 red no\n red yes\n1000 été no\n",
      "\"a\" b y\n\"1\" 1.5 \"été\" yes\n\"2\" -2 red no\n\"3\" NA red yes\n\"4\" 1000 été no\n",
      "a,b,y\nr1,1.5,été,yes\nr2,-2,red,no\nr3,,red,yes\nr4,1000,été,no\n",
      "a,b,y\n1.5,été,yes\n-2,red,no\na,b,y\n,RED,Yes\n1000,e\u0301te\u0301,NO\n"};
  for (const std::string& form : forms) {
    BOOST_TEST_INFO(form);
    BOOST_TEST(shown(read(form)) == "1.5|-2|nan|1000 / été|red|red|été / no|yes 1010");
  }
}

BOOST_AUTO_TEST_CASE(other_encodings_need_naming_unless_a_byte_order_mark_tells) {
  const std::string latin = "x,y\n1,\xe9t\xe9\n2,hiver\n";
  BOOST_TEST(mentions(refusal(latin), "t.csv:2: '?t?' is not UTF-8"));
  BOOST_TEST(read(latin, {.csv = {{.encoding = "latin1"}}}).classes[0] == "été");
  std::string wide = "\xff\xfe";
  for (const char byte : latin) wide += {byte, '\0'};
  BOOST_TEST(read(wide).classes[0] == "été");
  BOOST_TEST(mentions(refusal(wide.substr(2)), "option `encoding=UTF-16`"));
  // This converter holds each letter back until it has seen the next.
  BOOST_TEST(read("x,y\n1,no\n2,yes\n3,no", {.csv = {{.encoding = "cp1258"}}}).classes ==
             (Texts{"no", "yes"}));
  BOOST_TEST(read(wide, {.csv = {{.encoding = "UTF-16"}}}).classes[0] == "été");
  BOOST_TEST(
      mentions(refusal(latin, {.csv = {{.encoding = "ascii"}}}), "t.csv:2: the text is not"));
}

BOOST_AUTO_TEST_CASE(a_broken_row_is_refused_with_its_line) {
  BOOST_TEST(mentions(refusal("x,y\n1,\"a\nb\"\n2\n3,c\n"), "t.csv:4: the table has 2 columns"));
  BOOST_TEST(mentions(refusal("x,y\n1,a\n2,b,c\n3,c\n"), "t.csv:3: the table has 2 columns"));
  BOOST_TEST(mentions(refusal("x,y\n1,a\n2,\"b\n3,c\n"), "t.csv:3: a quote opens"));
  BOOST_TEST(mentions(refusal("x,y\n1,a\n2,\"b\n3,\"c\"\n"), "t.csv:3: a quoted cell"));
  BOOST_TEST(read("x,y\n1,5\" disk\n2,tape\n").classes[0] == "5\" disk");
}

BOOST_AUTO_TEST_CASE(a_mark_before_three_digits_follows_the_other_numbers_or_is_refused) {
  const auto values = [](const Texts& cells, char delimiter = ';', char decimal = 0) {
    return shown(read(column_of(cells, delimiter), {.csv = {.decimal = decimal}}).columns[0]);
  };
  BOOST_TEST(values({"1,234", "2,5"}) == "1.234|2.5");
  BOOST_TEST(values({"1,234", "2.5"}) == "1234|2.5");
  BOOST_TEST(values({"1.234", "2,5"}) == "1234|2.5");
  BOOST_TEST(values({"1,234", "1,234,567"}) == "1234|1234567");
  BOOST_TEST(values({"1.234", "5"}, ',') == "1.234|5");
  BOOST_TEST(values({"1.234", "5"}, ';', ',') == "1234|5");
  BOOST_TEST(values({"12,5 %", "3%"}) == "0.125|0.03");
  BOOST_TEST(mentions(refusal(column_of({"5", "1,234"})),
                      "t.csv:3: '1,234' in column 'c' may have a ','"));
  BOOST_TEST(mentions(refusal(column_of({"5", "1.234"})), "option `decimal="));
  BOOST_TEST(
      mentions(refusal(column_of({"5%", "7"})), "t.csv:3: '7' in column 'c' has another unit"));
  Texts late(300, "1.234");
  late.emplace_back("2,5");
  BOOST_TEST(values(late, '\t').starts_with("1234|1234|"));
  BOOST_TEST(shown(read("a,b,y\n307,\"0,8\",no\n2.204,\"-1,3\",yes\n").columns[0]) == "307|2204");
  BOOST_TEST(
      shown(read("a,b,y\n3,\"1,2\",no\n2.204,\"1,2,3\",yes\n", {.ignore = {"b"}}).columns[0]) ==
      "3|2.204");
}

BOOST_AUTO_TEST_CASE(a_header_is_found_or_asked_for) {
  const std::string rows = "1.5,2,7,a\n2.5,3,1,b\n0.5,2,4,a\n3.5,1,1,b\n";
  BOOST_TEST(read("2019,2020,2021,y\n" + rows, {.target = "Y"}).rows() == 4);
  BOOST_TEST(mentions(refusal("2019,2020,2021,y\n" + rows + rows),
                      "option `header=1` or option `header=none`"));
  BOOST_TEST(read("0,1,2,y\n" + rows + rows).rows() == 8);
  BOOST_TEST(read("4.5,,,a\n" + rows).rows() == 5);
  BOOST_TEST(read("red,big,a\nblue,small,b\nred,small,a\nblue,big,b\n").rows() == 4);
  BOOST_TEST(read("hue,size,y\nblue,small,b\nred,small,a\nblue,big,b\n").rows() == 3);
  BOOST_TEST(read("by,me,on,monday\np,q,r,y\n" + rows, {.csv = {.header_line = 2}}).target == "y");
  BOOST_TEST(mentions(refusal("p,q,p,y\n" + rows), "columns 1 and 3 are both named 'p'"));
}

BOOST_AUTO_TEST_CASE(a_missing_cell_is_a_category_beside_a_mark) {
  BOOST_TEST(shown(read(column_of({"x", "", "?", "x"})).columns[0]) == "x|||x");
  BOOST_TEST(shown(read(column_of({"1", "", "", "1"})).columns[0]) == "1|||1");
  const Table table = read(column_of({"1", "-999", "-", "2"}), {.csv = {.missing = {"-999", "-"}}});
  BOOST_TEST(shown(table.columns[0]) == "1|nan|nan|2");
}

BOOST_AUTO_TEST_CASE(na_is_a_category_only_beside_words_and_empty_cells) {
  BOOST_TEST(shown(read(column_of({"EU", "", "NA", "n/a"})).columns[0]) == "EU||NA|");
  BOOST_TEST(shown(read(column_of({"EU", "?", "NA", "AS"})).columns[0]) == "EU|||AS");
  BOOST_TEST(shown(read(column_of({"EU", "", "NA"}), {.csv = {.missing = {"NA"}}}).columns[0]) ==
             "EU||");
  BOOST_TEST(shown(read(column_of({"1", "", "NA", "2"})).columns[0]) == "1|nan|nan|2");
}

BOOST_AUTO_TEST_CASE(
    a_missing_number_matches_by_value_and_a_word_that_matches_nothing_is_reported) {
  const TableOptions options{.csv = {.missing = {"-999", "void"}}};
  const Table table = read(column_of({"1,5", "-999,0", "-9,99e2", "2"}), options);
  BOOST_TEST(shown(table.columns[0]) == "1.5|nan|nan|2");
  BOOST_TEST(mentions(notes(table), "option `missing` 'void' matches no cell"));
  BOOST_TEST(!mentions(notes(table), "'-999' matches"));
  BOOST_TEST(read("x,y\n1,0\n2,-999.0\n3,1\n", options).rows() == 2);
}

BOOST_AUTO_TEST_CASE(only_what_is_certain_to_teach_nothing_is_left_out) {
  const auto expect = [](std::string_view reason, std::string_view name, std::size_t rows,
                         auto cell) {
    const Table table = read(file_with(name, rows, cell));
    BOOST_TEST_INFO(cell(3));
    BOOST_TEST(mentions(notes(table), fmt::format("left out as {}: '{}'", reason, name)));
    BOOST_TEST(table.columns.size() == 1);
  };
  expect("constant", "c", 30, [](auto) { return 7; });
  expect("constant", "c", 30, [](auto) { return "same"; });
  expect("empty", "c", 30, [](auto) { return "NA"; });
  expect("row numbers", "No.", 30, [](auto row) { return row + 1; });
  expect("row numbers", "patientID", 30, [](auto row) { return 5000 + row * 7 % 30; });
  expect("text that seldom recurs", "c", 30, [](auto row) { return fmt::format("P{}", row); });
  expect("text that seldom recurs", "c", 12'000, [](auto row) { return fmt::format("P{}", row); });
  for (const char* form :
       {"2024-01-0{}", "{}/2/24", "0{}.02.2024", "{} Mar 2024", "2024-01-31T10:3{}Z"}) {
    expect("dates or times", "c", 30,
           [&](auto row) { return fmt::format(fmt::runtime(form), 1 + row % 3); });
  }
  const auto rows = [](auto row) { return row; };
  BOOST_TEST(read(file_with("id", 30, rows), {.numeric = {"id"}}).columns.size() == 2);
  BOOST_TEST(read(file_with("width", 30, rows), {.ignore = {"Width"}}).columns.size() == 1);
}

BOOST_AUTO_TEST_CASE(no_column_is_left_out_for_its_name_or_for_its_values_alone) {
  const auto expect = [](std::string_view name, auto cell) {
    BOOST_TEST(read(file_with(name, 60, cell)).columns[0].name == name);
  };
  expect("cycle", [](auto row) { return row + 1; });
  expect("rpm", [](auto row) { return 1000 + row * row; });
  expect("Id (uA)", [](auto row) { return row * row * 31 % 9973; });
  expect("Id", [](auto row) { return row * row * 31 % 9973; });
  expect("bytes", [](auto row) { return 1'700'000'000 + row % 7 * 86'400; });
  expect("part", [](auto row) { return 20240101 + row % 3; });
  expect("spend_to_date", [](auto row) { return 45'000 + row * 37 % 53; });
  expect("version", [](auto row) { return fmt::format("1.2.{}", 10 + row % 3); });
  expect("dilution", [](auto row) { return fmt::format("1:{}0", 1 + row % 3); });
  expect("size", [](auto row) { return fmt::format("{}-Sep", 5 + row % 3); });
  expect("fault", [](auto row) { return fmt::format("the pump at valve {} is stuck", row % 25); });
  const auto remark = [](auto row) {
    return row % 3 == 0 ? "none" : fmt::format("ticket {}", row);
  };
  const Column remarks = read(file_with("remark", 60, remark)).columns[0];
  BOOST_TEST((remarks.categories == Texts{"none"} && remarks.values[1] == unknown_category));
}

BOOST_AUTO_TEST_CASE(numbers_keep_their_differences_up_to_the_stated_size) {
  const Table table = read(file_with("c", 600, [](auto row) { return 500'000'000 + row % 21; }));
  const Column& column = table.columns[0];
  for (std::size_t row = 0; row < table.rows(); ++row) {
    BOOST_TEST(column.origin + column.values[row] == 500'000'000 + row % 21);
  }
  BOOST_TEST(table.columns[1].origin == 0);
  BOOST_TEST(shown(read(column_of({"1e37", "-1e37"})).columns[0]) == "1e+37|-1e+37");
  BOOST_TEST(mentions(refusal(column_of({"1", "2.5", "1.1e37", "3"})), "t.csv:4: '1.1e37'"));
}

BOOST_AUTO_TEST_CASE(a_row_with_one_cell_too_many_is_never_taken_for_a_named_row) {
  BOOST_TEST(mentions(refusal("a,b,y\n6,33,6,no\n"), "t.csv:2: the table has 3 columns"));
  BOOST_TEST(
      mentions(refusal("a,b,y\n6,33,6,no\n8,21,5,yes\n3,40,1,no\n"), "t.csv:2: the table has 3"));
  BOOST_TEST(
      mentions(refusal("id,b,y\n1,33,6,no\n2,21,5,yes\n3,40,1,no\n"), "t.csv:2: the table has 3"));
  BOOST_TEST(shown(read("\"a\",\"b\",\"y\"\n\"7\",33,6,no\n\"9\",21,5,yes\n")) ==
             "33|21 / 6|5 / no|yes 01");
}

BOOST_AUTO_TEST_CASE(a_stray_word_among_numbers_is_refused_with_its_line) {
  for (const std::size_t different : {2, 1000}) {
    const auto cell = [&](auto row) {
      return row == 700 ? "oops" : fmt::to_string(row % different);
    };
    BOOST_TEST(mentions(refusal(file_with("c", 1000, cell)), "t.csv:702: 'oops' in column 'c'"));
  }
  const auto mass = [](auto row) { return fmt::format("{} kg", row); };
  BOOST_TEST(mentions(refusal(file_with("c", 30, mass)), "t.csv:2: '0 kg'"));
  const auto doors = [](auto row) { return Texts{"2", "3", "4", "5more"}[row % 4]; };
  BOOST_TEST(read(file_with("c", 40, doors)).columns[0].categories ==
             (Texts{"2", "3", "4", "5more"}));
}

BOOST_AUTO_TEST_CASE(spellings_merge_only_where_that_is_safe) {
  const auto categories = [](const Texts& cells, Spellings spellings = Spellings::infer) {
    return read(column_of(cells), {.spellings = spellings}).columns[0].categories;
  };
  BOOST_TEST(categories({"Red", "red", "red", "Blue"}) == (Texts{"Blue", "red"}));
  // In these scripts a mark is a vowel, or makes another letter.
  BOOST_TEST(categories({"काम", "कम", "कोमा", "かき", "かぎ", "мой", "мои", "мои"}).size() == 7);
  BOOST_TEST(categories({"hid", "hId", "Had", "had"}).size() == 4);
  BOOST_TEST(mentions(refusal(column_of({"AA", "Aa", "aa"})), "'AA' (line 2) and 'Aa' (line 3)"));
  BOOST_TEST(mentions(refusal(column_of({"café", "cafe", "bar"})), "option `spellings=merge`"));
  BOOST_TEST(mentions(refusal(column_of({">50K", ">50K.", "low"})), "option `spellings=merge`"));
  for (const char* other : {"01", "1,000", "1E0"}) {
    const std::string text = fmt::format("x;y\n5;1\n7;{}\n6;2\n", other);
    BOOST_TEST(mentions(refusal(text), "may be one value or two"), other);
    BOOST_TEST(read(text, {.spellings = Spellings::keep}).classes.size() == 3);
  }
  BOOST_TEST(categories({"AA", "Aa", "aa"}, Spellings::keep).size() == 3);
  BOOST_TEST(categories({"m", "M", "M", "F"}, Spellings::merge) == (Texts{"F", "M"}));
}

BOOST_AUTO_TEST_CASE(labels_come_back_as_typed_and_missing_ones_are_counted) {
  const Table table = read("y,x\n+1,1\n-1,2\n10,3\n,4\n+1,5\n?,6\n1.0,7\n2,8\n", {.target = "y"});
  BOOST_TEST(shown(table) == "1|2|3|5|7|8 / -1|+1|2|10 103112");
  BOOST_TEST(mentions(notes(table), "skipped 2 rows without a label, the first on line 5"));
  BOOST_TEST(mentions(notes(read("x,y\n1,a\n2,b\n")), "the target is the last column, 'y'"));
}

BOOST_AUTO_TEST_CASE(a_target_that_is_neither_classes_nor_numbers_is_refused) {
  const std::string prices = file_with("price", 100, [](auto row) { return row * 37 % 83; });
  const std::string names =
      file_with("name", 100, [](auto row) { return fmt::format("n{}", row); });
  BOOST_TEST(mentions(refusal(names, {.target = "name"}), "'name' looks like identifiers"));
  BOOST_TEST(read(prices, {.target = "price", .categorical = {"price"}}).classes.size() == 83);
  BOOST_TEST(mentions(refusal(prices, {.target = "cost"}), "the columns are 'price', 'x', 'y'"));
  BOOST_TEST(mentions(refusal("x,y\n1,a\n2,a\n"), "has one class, 'a'"));
  BOOST_TEST(mentions(refusal("x,y\n"), "no row has a label"));
  BOOST_TEST(mentions(refusal("n,x,y\na,1,1\nb,2,1\nc,2,0\nTotal,5,2\n"), "t.csv:5: the last row"));
  BOOST_TEST(
      mentions(refusal("n,x,y\na,1,1\nb,2,1\nc,2,0\ntotals:,5,2\n"), "t.csv:5: the last row"));
}

BOOST_AUTO_TEST_CASE(na_is_a_class_only_in_a_target_declared_categorical) {
  const std::string text = "x,region\n1,EU\n2,NA\n4,AS\n3,\n";
  BOOST_TEST(read(text).classes == (Texts{"AS", "EU"}));
  BOOST_TEST(mentions(notes(read(text)), "took 'NA' for no label"));
  BOOST_TEST(shown(read(text, {.categorical = {"region"}})) == "1|2|4 / AS|EU|NA 120");
  BOOST_TEST(read(text, {.categorical = {"region"}, .csv = {.missing = {"NA"}}}).rows() == 2);
}

BOOST_AUTO_TEST_CASE(each_limit_is_reached_and_then_refused) {
  const auto words = [](std::size_t count) {
    return file_with("c", 3 * count, [](auto row) { return fmt::format("w{}", row / 3); });
  };
  BOOST_TEST(read(words(limits::categories)).columns[0].categories.size() == limits::categories);
  BOOST_TEST(mentions(refusal(words(limits::categories + 1)), "limit of 5000 categories"));
  BOOST_TEST(read(words(limits::classes), {.target = "c"}).classes.size() == limits::classes);
  BOOST_TEST(
      mentions(refusal(words(limits::classes + 1), {.target = "c"}), "limit of 1000 classes"));
  const std::string longest = "x,y\n1,a\n2," + std::string(limits::cell_bytes, 'b');
  BOOST_TEST(read(longest).classes[1].size() == limits::cell_bytes);
  BOOST_TEST(mentions(refusal(longest + "b\n"), "t.csv:3: over the limit of 1048576 bytes"));
  BOOST_TEST(mentions(refusal(std::string(limits::columns, ',') + "y\n"), "100000 columns"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace skerry
