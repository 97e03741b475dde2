# In the order of their dependencies: a part uses only those above it.
add_subdirectory(support)
add_subdirectory(results)
add_subdirectory(plan)
add_subdirectory(ir)
add_subdirectory(analysis)
add_subdirectory(output)
add_subdirectory(cli)
