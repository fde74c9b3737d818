add_library(skerry_report STATIC
  claims.cpp claims_document.cpp decision.cpp judge.cpp pictures.cpp reproduction.cpp rivals.cpp
  tally.cpp)
target_link_libraries(skerry_report PUBLIC skerry_tables)

add_executable(paper-report paper_report.cpp)
target_link_libraries(paper-report PRIVATE skerry_report)

add_executable(ttest-report ttest_report.cpp comparison_json.cpp)
target_link_libraries(ttest-report PRIVATE skerry_report nlohmann_json::nlohmann_json)
