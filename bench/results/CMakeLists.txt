slotbench_part(slotbench-results LINK slotbench-support)
