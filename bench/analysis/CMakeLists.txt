slotbench_part(slotbench-analysis LINK slotbench-plan)
