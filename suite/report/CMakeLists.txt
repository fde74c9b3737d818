add_executable(ttest-report ttest_report.cpp)
target_link_libraries(ttest-report PRIVATE skerry_documents nlohmann_json::nlohmann_json)
