slotbench_part(slotbench-ab LINK slotbench-analysis slotbench-measure)
