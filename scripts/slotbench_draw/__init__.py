"""Draws slotbench's plots and lays out its report. It computes no statistic:
bench/output hands it every figure, in the form that data.py describes."""
