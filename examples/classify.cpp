// From a CSV file to model.json and model.h, through the library.

#include <iostream>

#include "skerry/base/files.hpp"
#include "skerry/data/read_table.hpp"
#include "skerry/model/c_export.hpp"
#include "skerry/model/fit.hpp"
#include "skerry/model/model_file.hpp"
#include "skerry/model/predictor.hpp"
#include "skerry/model/row_reader.hpp"

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::cerr << "usage: example-classify DATA.csv TARGET\n";
    return 2;
  }
  const skerry::Model model = skerry::fit(skerry::read_table(argv[1], {.target = argv[2]})).model;
  const skerry::Measured& measured = model.training.measured;
  std::cout << model.network.weight_count() << " weights, ";
  if (measured.regression) {
    std::cout << "an RMSE of " << measured.regression->rmse;
  } else {
    std::cout << measured.errors << " errors";
  }
  std::cout << " in " << measured.rows
            << (measured.held_out ? " held-out rows\n" : " training rows\n");

  skerry::save_model(model, "model.json");
  skerry::write_file("model.h", skerry::export_c(model, "model"));

  skerry::RowReader reader(model, argv[1]);
  skerry::Predictor predictor(model);
  if (!reader.next()) return 0;
  if (model.regression) {
    std::cout << "first row: " << predictor.predict_number(reader.row()) << '\n';
  } else {
    std::cout << "first row: " << model.classes[predictor.predict(reader.row())] << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
