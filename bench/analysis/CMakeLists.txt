slotbench_part(slotbench-analysis LINK slotbench-results)
