slotbench_part(slotbench-plan LINK slotbench-support)
