find_package(Eigen3 REQUIRED NO_MODULE)
target_link_libraries(test-train PRIVATE Eigen3::Eigen)
