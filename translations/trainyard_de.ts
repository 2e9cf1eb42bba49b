<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de" sourcelanguage="en">
<context>
    <name>main</name>
    <message>
        <source>The workspace.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pipelines to open.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::AliasBar</name>
    <message>
        <source>Alias %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drag it onto a version to move it, or click for more.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ArtifactView</name>
    <message>
        <source>Summary</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The picture cannot be read.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is stored at %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Task:     %1, predicting %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Classes:  %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Module:   fine-tuned from TorchScript</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Network:  hidden layers %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Layers:   %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kind:     boosted trees</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Columns:  %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>  %1 %2×%3 pixels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>  %1 %2 categories</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>  %1 mean %2, deviation %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is not text.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Canvas</name>
    <message>
        <source>insert a step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>move</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>add a step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drop a table or a script here, drag a step from the palette,
or press Tab to add one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This file is not valid YAML. Problems, below, says where.
It is loaded again as soon as it is saved.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find a step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>rename a frame</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>rename a step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>delete</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>paste</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>duplicate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>arrange</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>add a frame</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Comment</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>fold into a group</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>unfold a group</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is now in the palette, for any pipeline.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove a component</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is no longer in the palette.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save the pipeline first: the component&apos;s code is copied beside it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>add a component</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>connect</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>disconnect</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Connect to a new step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a step</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Cards</name>
    <message>
        <source>Data</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Code</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Wiring</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chance</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Environment</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only in %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Same</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Other inputs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Another result</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 parameter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 parameters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>none</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>after training</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Added</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Removed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kind</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The two pipelines</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of the %2 steps are drawn.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No change is known.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing in the chosen step itself.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These are the first %1 of %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In the chosen step. Choose it again to see all.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Why</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 µs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Permutation importance</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Feature</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How much worse %1 gets when a column is shuffled: the mean of %2 shuffles of %3 rows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no column to shuffle.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Size and latency</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Measured on the engine&apos;s host, on one CPU thread.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Size</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One row, median</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One row, 95th percentile</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows a second, in batches</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Residuals</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With each version&apos;s rmse.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>predicted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>actual − predicted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Actual against predicted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With each version&apos;s r2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>actual</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Spread of the residuals</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With each version&apos;s mae.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Training: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With each version&apos;s last value.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>% of the training</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F1 by threshold</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With the threshold that is best on these rows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>threshold</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>ROC, precision-recall and calibration</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These need probabilities, and none of the evaluations has any for this class.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>ROC</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Up and to the left is better.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>false positive rate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>true positive rate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Precision and recall</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Up and to the right is better.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>recall</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>precision</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Calibration</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>On the diagonal, a probability means what it says.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>predicted probability</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>observed share</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Training</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Working it out…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This workspace has no training curves of these versions.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>too few rows to judge</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 against %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>against %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 fixed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 broken</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keep in mind</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>On the same %1 rows, with %2 intervals. They cover the choice of rows, not the training seed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>On the same %1 rows, resampled by %2, with %3 intervals. They cover the choice of rows, not the training seed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Metric</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Change</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Metrics of further versions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Where</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slices, the worst regression first</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These rows have no columns to slice by.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The slices where %1 compares worst, by %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, by %2. The %3 intervals are corrected for the %4 slices that are judged.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Column</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Broken</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Confusion of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Difference</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>At the threshold %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows that %1 fixed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows that %1 broke</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>None.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The %1 of %2 that changed most.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What was compared, by SHA-256</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1: where</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1: why</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Predicting %1, on %2 rows. Written on %3.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Curves</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Features</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Chart</name>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time since the start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot write %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (%2 to %3)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Around step %L1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step %L1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>After %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>resumed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>resumed %1 times</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ChartBoard</name>
    <message>
        <source>Steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show what a resume abandoned</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show every rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mean and spread over seeds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>While it is zoomed, a chart does not follow new points.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chart options</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run the pipeline to watch it train.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Charts appear here as soon as a step reports a metric, through $TRAINYARD_METRICS, TensorBoard or MLflow.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No chart has that in its name.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show all</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Follow live</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reset the zoom</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Filter charts</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ChartGrid</name>
    <message>
        <source>Charts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ChartPlan</name>
    <message>
        <source>GPU %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (%2 runs)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>GPU utilisation, %</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>GPU memory, GiB</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>GPU power, W</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>GPU temperature, °C</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>CPU, %</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Memory, GiB</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Machine</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>validation</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>training</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ColumnSource</name>
    <message>
        <source>Run up to %1 to list its columns</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Connect a table to list its columns</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading the columns…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Comparison</name>
    <message>
        <source>Better</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Worse</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Inconclusive</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Row</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Actual</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ComparisonView</name>
    <message>
        <source>Views of the comparison</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Curves</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mistakes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slices</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Features and cost</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Why they differ</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Candidate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Deciding metric</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>by</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export PDF…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Promote…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Promote the candidate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Back to the models</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compare</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>against</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>More about the comparison</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the run of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No run of this workspace made %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Score them on a file…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use their own evaluations</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keep the rows that a version trained on</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A table of rows with their labels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading %1…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Comparing %1…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the models</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Wrote %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ComponentShelf</name>
    <message>
        <source>Your components</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A saved %1 step.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ComputePage</name>
    <message>
        <source>Period</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live, 10 minutes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Past day</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Past week</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Past 4 weeks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Past 90 days</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use is recorded while the engine runs. To record it all the time: trainyard engine start --stay</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>PRICES AND ALERTS</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>ENGINE</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs in progress: %1  ·  Steps waiting: %2  ·  Reserved: %3 of %4 CPUs, %5 of memory, %6 GPUs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Version %1, process %2, at %3
Workspace: %4
Runs belong to the engine, so closing this window does not stop them.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ConfusionFigure</name>
    <message>
        <source>predicted: the %1 most confused of %2 classes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>predicted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>actual</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>actual %1, predicted %2: %3</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::CurvesPage</name>
    <message>
        <source>Class</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>against all others</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Dialogs</name>
    <message>
        <source>Apply</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::DimensionEditor</name>
    <message>
        <source>Do not tune %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>min</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The least value.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>max</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The greatest value.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>values, with commas</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>number of grid points</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reduces the range to this many evenly spaced values.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::EditorActions</name>
    <message>
        <source>&amp;File</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New pipeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+N</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+O</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+S</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Shift+S</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export the graph as PNG…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export the graph as SVG…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Close the tab</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+W</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Quit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Z</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Shift+Z</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a step…	Tab</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rename</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cut</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+X</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+C</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Paste</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+V</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+D</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Del</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a comment frame</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+G</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fold into a group</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+K</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unfold the group</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Shift+K</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the group	Enter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save as a component</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Leave the group	Backspace</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove a component…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select all</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+A</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select the next frame</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Shift+G</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find a step…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+F</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align left edges</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+[</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Align top edges</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+]</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Arrange automatically</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+L</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom to fit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+0</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+=</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+-</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Minimap</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Snap to the grid</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next pane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F6</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next problem</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F8</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the step&apos;s next port</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+P</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+R</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run with parameters…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Shift+R</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run up to this step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+U</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Force this step to run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Shift+U</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the step&apos;s log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+J</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Retry failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+T</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Undo %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Redo %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::EditorTab</name>
    <message>
        <source>Search steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Undo</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Redo</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Go back to the file&apos;s parameters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Retry failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Arrange automatically</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom to fit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run with parameters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file was moved or deleted. Saving writes it again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file was changed by another program, and there are unsaved edits here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Load the file&apos;s version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keep my edits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Problems</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Problems (%1)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 · %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancelling</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save the pipeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pipelines (*.yaml *.yml *.json)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export the graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pictures (*.%1)</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::EndpointCards</name>
    <message>
        <source>%1 ms</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 starting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, errors</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, p50</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>p99</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>seconds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Versions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Percentiles are of the last minute, and totals since the engine started.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Traffic</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replicas</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Per second</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>p50</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>p95</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Requests</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Errors</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In the last two minutes.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>per second</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Latency</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No request in the last two minutes.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From a request&apos;s arrival to its answer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>ms</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not enough data</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No training data</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Alert</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Quiet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Training</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No rows yet.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shares of the rows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unseen</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Missing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 missing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>% of rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>on %1 labelled rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live scores and alerts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>For live scores, give the true answers with: trainyard endpoints label</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Features</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Skew and drift are measured for built-in models, whose fields are known.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Features, the most changed first</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The requests of the last %1, against training (skew) and against those before (drift). An alert takes a significant distance above %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Feature</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Skew</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drift</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>As logged</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 changes %2 of %3 answers, and fails %4 of %5 requests</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The replay sends one request at a time, while the logged ones may have waited for others.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What differs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The first 100 of each kind.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Request</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Row</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Logged answer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Now</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Latency against throughput</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The clients share the engine&apos;s machine with the endpoint.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>requests per second</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Levels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clients</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::EndpointView</name>
    <message>
        <source>Views of the endpoint</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drift</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replay</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start the load test</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sends the row of Try it from 1 to 32 clients, for six seconds in all.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Load test</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>More about the endpoint</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Version to give traffic</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its share of the traffic</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Apply the share</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give it %1%</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replaying…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Traffic</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replay requests through it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy the address</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export for Kubernetes…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete this endpoint…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete %1? It stops answering, and its logs go.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading the request log…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Before you promote</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a version above, and replay the logged requests through it. No client is affected.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Settings of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It did not work</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::EndpointsPage</name>
    <message>
        <source>An endpoint answers predictions over HTTP, from a version of a model or from whichever has an alias.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Deploy a model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>List of endpoints</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Endpoints</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New endpoint</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Failing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drifting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Serving</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Starting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model to deploy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Endpoint name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Share of the traffic</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only for a model of your own, such as: python3 serve.py</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Serving command</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An endpoint on an alias follows it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Percent of the traffic, if the endpoint has other versions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Deploy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Starting %1…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>State</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::EngineLink</name>
    <message>
        <source>The engine was stopped.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::EvaluationView</name>
    <message>
        <source>false positive rate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>true positive rate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>recall</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>precision</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>actual</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>predicted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Confusion matrix</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each row is an actual class, and each column a predicted one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>is %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>says %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Metric</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Value</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::FieldEditor</name>
    <message>
        <source>required</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pick columns (Alt+Down)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a file (Alt+Down)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>not set</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>default: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>SELECT …</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>name: value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>one to a line</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use the parameter&apos;s value, %1, in its place (Alt+P)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Make this a pipeline parameter (Alt+P)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>chosen by tuning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>change %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>use a parameter&apos;s value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>make a parameter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a file</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::FiringList</name>
    <message>
        <source>Show the run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drop</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing has happened yet. Each event will be listed here with its run.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trigger history</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What became of the event</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Event</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::GanttView</name>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>State</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Took</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, attempt %2</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::GraphScene</name>
    <message>
        <source>of the group</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, tuned</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>loop of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>group of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>if %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>runs even after a failure</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>new input</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>new output</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::GraphView</name>
    <message>
        <source>Pipeline graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Optional: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Minimap</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::HistoryView</name>
    <message>
        <source>Which was</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>on</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show older entries</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show that run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Alias to look up</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time to look up</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>today, or YYYY-MM-DD HH:MM</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Version at that time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Grounds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>History of the model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Roll back %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (now deleted), since %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, since %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No note or evidence is on record.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::HostPanel</name>
    <message>
        <source>unavailable</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No GPU</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 CPUs, busy: %2  ·  Memory: %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No GPU. %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (lost by the driver)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unavailable</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>GPU</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Busy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Memory</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Power</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Temperature</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>UUID</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Inspector</name>
    <message>
        <source>Inspector</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This step is kept as it is written.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drag a wire here, or write NAME: STEP.PORT.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The program, then each argument on a line of its own. ${{ inputs.NAME }} and ${{ outputs.NAME }} give paths.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The files and folders that the program needs. It sees no others.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each with its type: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Environment variables.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>VARIABLE: NAME, for a secret that was set with trainyard secrets set.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A container image to run in, or one of: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>INPUTS</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drag a wire to the step, or write NAME: STEP.PORT.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>COMPUTE</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In place of workers: primary, workers, servers and evaluator, each with its count.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>FAILURES AND CACHING</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A list such as [1, 2], ${{ steps.STEP.PORT }} for a list that a step gives, or ${{ inputs.PORT }} for a list of files. Its steps see ${{ item }}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Values that its steps see as ${{ params.NAME }}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>WHEN IT RUNS</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Skipped unless this holds, as in steps.count.rows &gt; 100 &amp;&amp; params.mode == &apos;full&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Steps to wait for, besides those that feed it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select a step to edit it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What its runs are listed under.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>PARAMETERS</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New parameter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>add a parameter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A step uses one as ${{ params.NAME }}, and each run can give it another value. Empty one to remove it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>TUNING</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>change the tuning</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Language</name>
    <message>
        <source>Language</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>As the system</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::LineageCanvas</name>
    <message>
        <source>data %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>code %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>run %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>registered folder%1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>imported archive%1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Click for every model that came from it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Click to show the run.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lineage graph</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::LineageView</name>
    <message>
        <source>Back to the version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>List them</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>About the graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Click a file for every model that came from it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No registered model came from this content of %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One version came from %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%L1 versions came from %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dashed: only for the evaluation.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::LiveChart</name>
    <message>
        <source>Chart menu</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No reading falls on these steps. Try the time axis.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No points here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show only this chart</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reset the zoom</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export as %1…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::LogLines</name>
    <message>
        <source>Log</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::LogView</name>
    <message>
        <source>rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Attempt and rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next match</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This run was not started by Trainyard, so its output is not here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 has not run yet.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No step has run yet.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select a step to see its log.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 — %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Attempt %1, %2 %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No match</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%L1 of %L2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copied the first %L1 lines</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search the log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Follow</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::MainWindow</name>
    <message>
        <source>Switch between light and dark</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Shift+L</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Desktop notifications</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The language changes when the window is next opened.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pipelines</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Models</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Endpoints</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compute</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Triggers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start the engine</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trainyard</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 — Trainyard</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::MetricTrend</name>
    <message>
        <source>Metric across versions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chart across versions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>by version of %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::MistakesPage</name>
    <message>
        <source>Reset</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a cell to see its rows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>is %1, and %2 says %3</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ModelsPage</name>
    <message>
        <source>Registered models</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The registry is empty. A pipeline that ends in a model.register step adds its model here. The menu above takes a folder or an archive.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Go to Pipelines</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search the versions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Count of versions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compare</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select 2 to %1 versions with Ctrl or Shift.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>More for the registry</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>More for this model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All models</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%L1 versions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No version has been registered yet. A model&apos;s history shows what gates have refused.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No version matches.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clear the search</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search: churn  label:team=growth  roc_auc&gt;0.9</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::MomentPanel</name>
    <message>
        <source>Rows of the batch</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Row</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Behind the point</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Close the log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Log at %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Log at step %1, %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows of batch %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Finding the rows…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::NodeText</name>
    <message>
        <source>%1 of %2 iterations</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, %2 failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of %2 trials</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, best %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 / %2 / %3 rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Will be skipped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>took %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Will run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Needs attention</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Notifier</name>
    <message>
        <source>The trigger %1 needs a look</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 needs a look</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It took %1.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ParallelCoordinates</name>
    <message>
        <source>Parallel coordinates</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>stopped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>finished</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>selected</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>best</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ParameterDialog</name>
    <message>
        <source>Run with parameters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This pipeline has no parameters. The button beside a field in the inspector makes one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An empty field keeps the file&apos;s value. The file is not changed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ParameterRows</name>
    <message>
        <source>The pipeline has no parameters.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The pipeline&apos;s parameters appear once it is chosen.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Value of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Origin of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A fixed value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The event&apos;s %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From the call&apos;s body</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Needed in every call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Set by each event</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::PipelineDocument</name>
    <message>
        <source>Untitled</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 •</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This file belongs to another system, so it is shown and run, but not changed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>move the paths</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot save %1: %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>reload from disk</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::PipelinesPage</name>
    <message>
        <source>Welcome</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>restore unsaved edits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your unsaved edits were restored.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a pipeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pipelines (*.yaml *.yml *.json)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Close the pipeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save the changes to %1?</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ProblemList</name>
    <message>
        <source>No problems.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Problems</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Line</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Problem</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::PromoteDialog</name>
    <message>
        <source>Promote</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Promote anyway</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Promote %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Alias to move</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Note for the history</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Optional</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Where the alias is</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move the alias</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Alias</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The history keeps the note and this verdict with the move.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No version is %1 yet.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is %2 already.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It moves from %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This verdict is against %1. It does not say whether %2 is beaten.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1@%2 is now %3. The history has the verdict, and can roll the move back.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::RankTimeline</name>
    <message>
        <source>%1%</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Waiting for data</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Computing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Waiting for others</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, rank %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Verdict on the workers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>WORKERS</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1: rank %2 is the straggler, and the others wait for it. It spends %3 of its time computing and %4 waiting for data.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1: no worker holds the others up.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A worker sends %1 a step; in a ring all-reduce it would send %2.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ReadingPreview</name>
    <message>
        <source>Columns as they are read</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Why the file cannot be read</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run up to %1 to see what it reads.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows: %L1. Columns: %L2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Set %1…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>set %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Column</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>First value</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::RegistryActions</name>
    <message>
        <source>Roll back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1@%2 is now %3.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1@%2 is back on %3.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No version of %1 is %2 now.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Registering %1…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Importing %1…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Exporting %1…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Wrote %1 to %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Why, for the history</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give %1 an alias</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Alias</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model&apos;s folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Register a folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model&apos;s name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Register</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>team=growth, reviewed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Description</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Labels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move %1 here from version %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Another alias, or with a note…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove the alias %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Deploy…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Description and labels…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy its name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy the path of its files</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export as an archive…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete this version…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete %1? Its history stays, and its number is not given again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show version %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move to version %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Deploy, following this alias…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Description and labels of %1…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete %1…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete the model %1 with all its versions?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Register a folder…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Import an archive…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Import an archive</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Archives (*.tar.gz *.tgz *.tar *.zip);;All files (*)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find the models made from a file…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A data file or a script</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Report</name>
    <message>
        <source>%1, continued</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::RowsOffer</name>
    <message>
        <source>Why there is no verdict</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No row is left to compare on</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These versions have not seen the same test</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Score them on %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Score them on a file…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keep the rows that a version trained on</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::RowsPanel</name>
    <message>
        <source>Pictures</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Earlier rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Later rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows broken</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows fixed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clear the choice of rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows shown</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pictures of the rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Broken</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Finding the rows…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 to %2 of %3 rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 row</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 broke none of these rows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 fixed none of these rows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no such row.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>is %1
was %2
now %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::RunArtifacts</name>
    <message>
        <source>No step has made an output or logged a file.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Artifacts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy its path</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 metadata</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Artifact</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Size</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::RunDetail</name>
    <message>
        <source>Views of the run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Charts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Study</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Artifacts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Comparing %1 runs</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::RunDialogs</name>
    <message>
        <source>baseline, team=vision</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tags</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name, tags and note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tags of %1 runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find a metric or parameter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Columns</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The best value is the least for a loss or an error, and otherwise the greatest.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::RunHeading</name>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open pipeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Alerts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>logged through MLflow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>imported from TensorBoard</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>part of run %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 GPU-hours</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>energy unavailable</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 kWh</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>cost %1 %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Retry</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::RunList</name>
    <message>
        <source>Filter runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Words, tag:NAME, state:failed, and comparisons such as loss&lt;0.3 or seed=1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give the table the whole page</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose columns</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run actions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Table of runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name, tags and note…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+B</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Del</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sort by the current column</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Down</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export the table as CSV…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Import a TensorBoard folder…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unpin the baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pin as the baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%L1 of %L2 runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%L1 runs. Select several, with Ctrl or Shift, to compare them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The first %1 of the %L2 selected runs are charted.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete %1, of %2, with its metrics and logs? This cannot be undone.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete %1 runs, with their metrics and logs? This cannot be undone.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keep</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Import a TensorBoard folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Importing %1…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Imported %1. Runs: %2</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::RunSession</name>
    <message>
        <source>Open</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>until its group starts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Blocked</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>by a problem before it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing was run. %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::RunTableModel</name>
    <message>
        <source>Run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>State</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Started</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Took</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tags</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cost</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>GPU-hours</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>kWh</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, last</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, best</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, least</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, greatest</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Alerts: %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::RunsPage</name>
    <message>
        <source>No run is selected.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing has run in this workspace yet.

Run a pipeline, let your own script log here through MLflow (trainyard engine env), or bring in earlier runs.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Import a TensorBoard folder…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Saving</name>
    <message>
        <source>Save as</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::SettingsForm</name>
    <message>
        <source>Price of a GPU-hour</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Price of a kWh</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Currency</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Seconds before an alert</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not set</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::SlicesPage</name>
    <message>
        <source>Slice by</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a slice to see its rows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All columns</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::SourceFields</name>
    <message>
        <source>Next times</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>They appear as you type.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::StepPanel</name>
    <message>
        <source>Charts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Log</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Data</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select a port to see what is on it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This input is not connected.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run up to %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 has not been made yet.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::StepPicker</name>
    <message>
        <source>No step matches</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Study</name>
    <message>
        <source>Stopped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No trial has succeeded yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Highest %1: %2, in trial %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lowest %1: %2, in trial %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Bayesian search (TPE)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Random search</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Grid search</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of %2 trials</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 running</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 queued</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 stopped early</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 failed</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::StudyPanel</name>
    <message>
        <source>Tuned step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy the values of the selected trial, or else of the best, as YAML</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The study begins once the steps before it are done.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The run ended before its study began.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1  ·  %2 filtered out</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 trials</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy values</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::TablePreview</name>
    <message>
        <source>from %1 to %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 · %2 missing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next page</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From row</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>missing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1: %2 rows, %3 columns</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::TargetForm</name>
    <message>
        <source>Target name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What a step&apos;s target calls it, such as gpu-box</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kind of target</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kind</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save and test</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (optional)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give it a name.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::TargetsPanel</name>
    <message>
        <source>Targets</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What the test found</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What is wrong with the target</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drain</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Test</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>TARGETS</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a target</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resume</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drained</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Draining</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Active</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In trouble</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Testing %1…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 — %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is ready.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Target</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kind</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>State</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Running</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Now</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Steps run on the engine&apos;s machine. Add SSH hosts, Slurm, Ray or Kubernetes, and name that target in a step&apos;s compute.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Theme</name>
    <message>
        <source>Waiting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Queued</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Running</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Succeeded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cached</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::Tr</name>
    <message>
        <source>unset</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 values</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 was added</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 was removed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the content of the file at `%1` changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>input %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>code %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the %1 pool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>output %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A quote in the condition is not closed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unknown step &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> A group sees what is outside it only through its `inputs` and `with`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its condition uses &apos;%1&apos;, which the task is not given.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its condition compares text with a number or a boolean, which cannot be evaluated: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It refers to the input &apos;%1&apos;, which is not there.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> from %1 to %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> of at least %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a number</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>true or false</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a duration such as 30s or 10m</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a path</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>SQL text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a column name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a list of column names</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a list of text values</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a list of whole numbers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a map from column to one of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a map from column to a pair of numbers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a map from column to a list of values</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>any value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a map from class to a number</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>empty</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a list</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a map</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A path must be known before the run, which takes a snapshot of it. Pass a file that a step makes on a port.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a time zone.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> Did you mean &apos;%1&apos;?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> Give UTC or a place, such as Europe/Berlin or America/New_York.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` is one of %2, not &apos;%3&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The event has no value &apos;%1&apos; to pass. It has: %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` must be a whole number, not %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` takes text of at most %2 bytes.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`programs` must be a whole path on the nodes, not &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` must be a time such as 90m or 12h, not &apos;%2&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Version %1 registered</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Version %1 deleted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 removed from version %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>model %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>version %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A gate refused %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A gate refused %1 as %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 given to version %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 restored to version %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 moved from version %2 to %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 rolled back from version %2 to %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>step %1 of run %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trainyard&apos;s own step changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the program changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the arguments changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>argument</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A step type is named &apos;%1&apos; already. Rename the step first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The component brings a file %1, and this project has a different one. Rename or move that first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`memory` must be a size such as 512MB or 4GiB, not &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>horovodrun starts its workers on one machine only.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 nodes need at least %1 `workers`, which counts those of all nodes.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A Kubeflow component runs on the engine&apos;s machine only.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 computes on the CPU only.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 runs as one worker. Give it more `cpus` instead.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 uses one GPU for each worker. Give it more `workers` instead.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only `strategy: parameter-server` can be asynchronous.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`servers` needs `strategy: parameter-server` or `reduction-server`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only the built-in trainers can use a reduction server.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Horovod has no parameter server.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`workers` is %1, but horovodrun is told to start %2. Leave its -np out.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only a command has `pools`. %1 takes `workers`, `strategy` and `servers`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`pools` replaces `%1`: give one or the other.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`pools` needs a `primary` or `workers`, whose end is the step&apos;s end.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is only one primary. Put the others in `workers`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Neither the step nor its pool &apos;%1&apos; has a `run`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is neither true nor false. Compare it with something.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is not a number.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 has no length.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 and %2 cannot be compared with %3.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a comparison, &amp;&amp; or ||</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The condition ends where %1 should follow.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Expected %1 at &apos;%2&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A condition may be nested %1 deep at most.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a number, &apos;text&apos; in quotes, params.NAME or steps.STEP.PORT</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The fewest replicas of each version. With 0, a request waits for one to start.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The most replicas of each version.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a replica when this many requests wait for each.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stop a replica above the minimum after this long without a request.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With this many requests waiting, further ones get 429.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The most rows that a built-in model scores at once.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run a built-in network on the GPU.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The address to listen on, such as 0.0.0.0 for the whole network.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The port; a free one if not given.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ask for no token.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your own server, which starts in the model&apos;s folder under Vertex AI&apos;s AIP_* contract.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A container image with your own server.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Requests at once for each replica of your own server.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your own server&apos;s health route, unless it reads AIP_HEALTH_ROUTE.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your own server&apos;s predict route, unless it reads AIP_PREDICT_ROUTE.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The share of requests to log.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The most that the request log may take.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Monitoring compares the requests of this long with training, and with those before.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The distance above which a significant change raises an alert.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An endpoint has no setting `%1`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`min_replicas` is above `max_replicas`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An endpoint&apos;s name has up to 50 letters, digits, &apos;-&apos; or &apos;_&apos;, unlike &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Control flow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs the steps inside it: once, or with for_each for every item of a list.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Passes on the one input that a condition did not skip.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`if` must be a condition such as params.size &gt; 10, not %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The step has no input &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rename the input &apos;%1&apos;: that is what the loop calls its current artifact.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`for_each` must be a list, not %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A loop may have %1 items at most; this one has %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The most iterations at a time; 0 for no limit.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`after` must be a list of steps, not %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The group has no steps.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>model.evaluate gives no metric &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These steps form a cycle: %1 → %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The input &apos;%1&apos; must name an output, as STEP.PORT.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The group has no input &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name one of the outputs of &apos;%1&apos;: %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step &apos;%1&apos; has no output &apos;%2&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Wrong type: the input &apos;%1&apos; takes a %2, but %3 is a %4.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> Put a table.read step between them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The type and the default of each parameter.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The parameters&apos; values.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Values that hold Kubeflow&apos;s placeholders.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What the placeholders need to know of the run.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs a component of a Kubeflow pipeline, in its container or on this host.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The container image.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The script that installs its Python packages.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The version of kfp that it expects its image to have.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The program, in place of the image&apos;s entry point.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The program&apos;s arguments.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Environment variables.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Variables that it takes from the caller&apos;s environment.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The port of each input artifact.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The port and the type of each output.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stands for its inputs and its code in the cache key.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Brings a file or a folder into a Kubeflow pipeline as an artifact.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file or folder, if it is known before the run.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its name.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Where a relative path starts that only the run knows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The output that it goes to.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The artifact&apos;s type.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The artifact&apos;s metadata.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is not a placeholder of a component.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 names something that the component does not declare.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 does not suit the type of &apos;%2&apos;: kfp 2 passes parameters by value, and artifacts by path.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A component needs `implementation.container`. One with a `graph` is of KFP v1: compile it with kfp 2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A pipeline may have %1 steps at most, those inside its sub-pipelines included.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The task is not as the SDK writes them: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file has no component &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file has no executor &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its executor is a %1, which needs a service of Google Cloud or of Kubeflow.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only a task with a DAG can loop.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>DAGs may be nested %1 levels deep at most, and none inside itself.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It uses %1, which only Google Cloud can fill in. Give a value in its place.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It makes or deletes a Kubernetes volume (%1), which only a cluster can. Pass the data as artifacts, or use dsl.WORKSPACE_PATH_PLACEHOLDER.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is a Google Cloud component (%1), which calls a service that is not here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 runs only with Podman or Docker, because its program is inside its image.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its output &apos;%1&apos; is a list of artifacts, which only a pipeline can give.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 gets an empty TaskConfig, because that describes a Kubernetes pod.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is not downloaded: components get its address, and nothing is mounted at its path.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This pipeline was compiled by the KFP v1 SDK, whose components get their inputs in another way. Compile it with kfp 2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This Trainyard reads Kubeflow pipelines of schema 2.1, not %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This Kubeflow pipeline has no tasks under `root`. Is the file cut short?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This is a KFP v1 file: a workflow for Argo or Tekton. Compile the pipeline with kfp 2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Beside its pipeline, a Kubeflow file may only have a document with `platforms`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This is not a component as Kubeflow describes them: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The parameter &apos;%1&apos; has no default, so a run needs a value for it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be a whole number, not &apos;%2&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be one of %2, not &apos;%3&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not an amount such as 500m, 2 or 4Gi.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 takes the variable %2 from your environment, since no Kubernetes cluster is here to set it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 reserves one CPU, because only the run knows how many it asks for.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It asks for the accelerator %1, and only NVIDIA GPUs can be reserved here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It needs %1, which only a Kubernetes cluster has. Pass the data as artifacts, or use dsl.WORKSPACE_PATH_PLACEHOLDER.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 runs without its settings for %2: %3.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The pipeline runs without its setting for %1: %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The selector %1 is not one that the SDK writes.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its list of items</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name a model and one of its aliases, as in churn@champion.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`slice_margin` needs `slices`, the columns to slice by.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A gate needs at least one requirement in `require`, or an alias to `beat`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` is for a gate that has an alias to `beat`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Models</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Scores a model on a table: metrics, curves, the confusion matrix and each row&apos;s prediction.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Evaluates a table of predictions from any framework, as model.evaluate does a built-in model.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The true values, in either table. By default actual, label, y_true or target.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The predicted class or value. By default prediction, predicted or y_pred.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The positive class&apos;s probability. By default probability, or a column probability_CLASS for each class.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of two classes, the positive one. By default the later in order.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Found from the columns when not given.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Passes an evaluation on if it meets every requirement and beats an alias, and rejects the run if not.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Requirements such as roc_auc &gt;= 0.85. A metric that is not finite meets none.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An alias such as churn@champion, which the model must be better than by more than chance. Such a gate always runs.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What to beat it on. By default roc_auc for two classes, accuracy for more, and rmse for a quantity.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The confidence of the interval; 0.95 when not given.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With this, it is enough to be no worse by more than so much.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows that agree in these columns are resampled together. By default, those that the split kept together.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Refuses a model that is clearly worse on any slice of these columns.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How much worse a slice may be. By default `margin`, or 0.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Scores a table of any size with a built-in model.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Columns to copy beside the predictions, such as an identifier.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy all columns.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be a name: use up to 100 letters, digits, &apos;_&apos; and &apos;-&apos;, not starting with &apos;-&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be an alias: use up to 255 letters, digits, &apos;_&apos; and &apos;-&apos;, not starting with &apos;-&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be an alias, because it already names a version.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` must be %2, not %3.%4</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> Remove the quotes.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be a number, not &apos;%2&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be true or false, not &apos;%2&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be written like %2, not &apos;%3&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In %1, there is no &apos;%2&apos; in %3.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` has no field &apos;%2&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The pipeline has no parameter &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>${{ %1.%2 }} can be used only in a command&apos;s `run` and `env`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unknown pipeline parameter &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`item` exists only inside a group that has `for_each`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; has no value. Give it one with -p %1=VALUE.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>${{ %1 }} is bound as a value, so it cannot be a name or a part of quoted text. Join text with ||.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A query is one SELECT statement. Use WITH for the steps that lead up to it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is a step named &apos;%1&apos; already.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 cannot be renamed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 does not fit on this wire, which carries %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This value already holds a placeholder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A frame needs a title.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select one command or group to save as a component.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The clipboard holds no steps.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select the steps to fold.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 lies between the selected steps, so it has to go into the group too.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 always runs, but a group starts only if nothing before it fails.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rename %1 first: a group needs that name for itself.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select a group to unfold.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The steps would lose the group&apos;s `%1`. Remove that first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The steps would lose the group&apos;s value `%1`. Make it a pipeline parameter first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A pipeline file is a YAML map with `version: 1` and `steps`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This Trainyard reads pipelines of version %1, not %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unknown key &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` must be a map of names to values, not %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`name` must be text, not %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The pipeline has no steps.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A pipeline may have %1 steps at most; this one has %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The pipeline has no step &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A label is NAME or NAME=VALUE, unlike &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Adds a model to the registry as a new version, unless it is there already, and moves aliases to it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model&apos;s name in the registry.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Aliases to move to this version, such as champion.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What sets this version apart.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Labels to find it by, each NAME or NAME=VALUE.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give a `model`, or connect the input `version`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Serves a version or an alias at an endpoint. Settings that are not given stay as they are.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The endpoint&apos;s name.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>NAME@ALIAS to follow, or NAME@VERSION, in place of the input `version`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its share of the traffic. The other versions keep the rest.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> At first %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be a name: a model&apos;s has up to %2 bytes, none of them &apos;/&apos;, &apos;@&apos; or &apos;:&apos;, and starts with neither &apos;-&apos;, &apos;.&apos; nor a space.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a requirement. Write a metric, one of &gt;= &lt;= &gt; &lt; == != and a number, as in &apos;roc_auc &gt;= 0.85&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give either a `path` or the input `file`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give either `table` or `query`, not both.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose one way to split, not %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> and </source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>train, validation and test must add up to 1, not %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your own code</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Brings a file or folder in as a versioned artifact.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file or folder, which may be in s3:// or gs://.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`to` starts with s3:// or gs://.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copies an artifact to a bucket, through rclone.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The object, or for a folder the prefix, in s3:// or gs://.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs your program in a scratch folder that holds a snapshot of its code.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tables</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reads CSV, TSV, Excel, Parquet, JSON lines or SQLite into a table.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file to read, or a folder of files with the same columns, unless the input `file` is connected. Text may be gzipped.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Found from the content when not given.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Excel: the sheet. Not needed when only one has anything in it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Types for the columns whose type should not be inferred.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The words that mean a missing value, in place of NA, n/a, null, NaN and spreadsheet errors.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The decimal mark, for numbers such as 1,234 that allow both.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How dates are written, such as %d/%m/%Y.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One character, or the word tab. Found from the content when not given.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The text&apos;s encoding, such as windows-1252 or utf-16.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whether double quotes enclose values.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The row with the column names, from 1; 0 when there is none. Found when not given.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows to leave out below the header, such as units.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows to leave out at the end, such as totals.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whether a row may end early, with the rest missing.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>SQLite: the table or view. Not needed when there is only one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>SQLite: a SELECT statement, in place of `table`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Passes a table on unchanged, or fails with every rule that it breaks.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The fewest rows allowed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The most rows allowed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Columns that must exist.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Columns in which no value may be missing.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Columns in which no value may occur twice.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The type that a column must have.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The least and greatest value of a column, as in {age: [0, 120]}; null leaves a side open.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The only values that a column may have, as in {churn: [yes, no]}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Makes a table with a DuckDB query, in which each input is a table of that name.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A SELECT statement. Pipeline parameters in it are bound as values.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Splits a table into training, validation and test rows; at random unless told otherwise.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The fraction for training: what the others leave, or 0.7 when none is given.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The fraction for validation: its share of what is left, or 0.15 when none is given.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The fraction for testing: its share of what is left, or 0.15 when none is given.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keeps the shares of this column&apos;s values the same in each part.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keeps rows that agree in these columns in one part.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trains on the earliest rows and tests on the latest.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Places each row by a hash of these columns, so that it keeps its side when the table grows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The same seed gives the same rows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 has no parameter &apos;%2&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` needs a value. %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The path is empty.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`run` must be a list of the program and its arguments, such as [python3, train.py]. For a shell, write [sh, -c, &quot;...&quot;].</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`run` must start with a program.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The variable &apos;%1&apos; needs a name without &apos;=&apos; and a single value.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Expected text, not %1. Put quotes around text that holds &apos;: &apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The step has no output &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The step needs `uses`, with one of: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unknown step type %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> It belongs under `with`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> It belongs under `compute`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> Only a command step has it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> Only a group has it: put the step inside one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 has no input &apos;%2&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The input &apos;%1&apos; is not connected.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unknown output type %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`image` is a container image, or one of: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`code` takes local files. Bring a bucket&apos;s in with a `file` step.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 and %2 would both be &apos;%3&apos; in the scratch folder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How many times to try again after a failure.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How long to wait before the first retry.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each further wait is this many times as long.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The longest wait between attempts.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The longest that one attempt may take, such as 90s, 10m or 1h30m.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How long the step gets to end by itself after SIGTERM, before it is killed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How long one of several workers may stay stopped by a signal before the attempt fails.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>False runs the step every time, as `always` does unless this is true.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>True runs the step even if those that it waits for fail; if it names none, after all others.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Processes that work together, for the network trainers and command.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>CPUs reserved for each worker.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>NVIDIA GPUs reserved for each worker. A built-in trainer takes 0 or 1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Memory reserved for each worker, such as 512MB or 4GiB. It is not a limit.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of the steps that wait, those with a higher one start first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Where the step runs: local, or the name of a target.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Machines of the target that the workers are spread over.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How the workers combine their gradients.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parameter servers or reducers, for those strategies.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parameter servers apply each worker&apos;s gradient as it comes, without waiting for the others.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The input &apos;%1&apos; is a %2, not a list of artifacts. For a value, write ${{ steps.%3 }}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Connect the outputs to choose from.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The inputs must be of one type, not %1 and %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In a group, that name stands for the group&apos;s own ports.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A ${{ is not closed with }}. For a literal one, write $${{.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a placeholder: write params.NAME, inputs.PORT, outputs.PORT, steps.STEP.PORT, item, status.STEP or run.FIELD between the braces.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What is wired to the group from outside.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What the group passes on. A loop collects it from every iteration.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`classes` names the codes in `labels`, which is not given.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`size` is one number, or a width and a height.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`patience` needs the input `validation`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`freeze` needs a `module`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`dropout` goes with `hidden`. Put a dropout layer in `layers` instead.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; works on images, so it belongs in train.images, before any dense or global_pool layer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When not given: classification for text, booleans, two values or up to 20 recurring whole numbers, else regression.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The positive one of two classes. When not given, the one that sorts last, such as yes, true or 1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whether each class weighs the same in the loss, however rare it is.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How much a row of a class counts, as in {yes: 3}. Others count 1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The columns to learn from. When not given, all but the target.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Columns not to learn from.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Columns whose numbers are codes rather than quantities.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How many of a column&apos;s commonest values get an input of their own.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Passes over the training rows. With validation rows, the best epoch&apos;s weights are kept.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows in a step, over all workers together.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The optimiser&apos;s step size.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When not given, 0.01 for adamw and 0 for sgd.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stops after this many epochs without a better validation loss.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How gradients change the weights.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>For sgd.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whether and how the learning rate falls to 0 over the training.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Steps in which the learning rate first rises from 0.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ends after this many steps, even within an epoch.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Scales a step&apos;s gradients down to this norm if theirs is greater.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Splits each worker&apos;s part of a batch into this many passes, which need less memory.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of products and convolutions in training. The weights stay 32-bit.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>On a GPU, first finds and reports the largest batch that fits.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A TorchScript file to fine-tune. Any `layers` follow it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The module&apos;s parameters or submodules that stay as they are.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The time between checkpoints.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Training</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The same seed gives the same model.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reads a folder for each class, or IDX files, into a table of file, label and image.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The folder, or the IDX file of images, unless the input `file` is connected.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>IDX: the file of labels.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>IDX: names for the labels 0, 1 and so on.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stretches every image to this side, or this width and height.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>False makes the images grey. When not given, colour if any file is.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trains a neural network on a table, for classification or regression.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The column to predict.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The width of each hidden layer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The share of hidden units dropped in each step.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In place of `hidden`: layers such as dense 64, batch_norm, relu and dropout 0.1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trains convolutional or residual layers on images, or fine-tunes a module.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The column with the images.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Layers such as conv 32, residual 64 stride=2, batch_norm, relu, max_pool, dropout 0.25 and dense 128. When not given, two convolutions and a dense layer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whether training mirrors half of the images, left to right.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Training moves each image by up to this many pixels each way.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trains boosted trees on a table with XGBoost, for classification or regression.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rounds of boosting. With validation rows, those up to the best are kept.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of a tree.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What each tree&apos;s correction is multiplied by.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stops after this many rounds without a better validation loss.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The share of the rows that each tree sees.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The share of the inputs that each tree sees.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The least sum of second derivatives in a leaf.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The penalty on the squares of the leaves&apos; values.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These steps cannot run without Podman or Docker, because their programs are inside their images: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The %1 goes from %2 to %3, so it cannot be &apos;%4&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The %1 &apos;%2&apos; should look like 5, 1-5, 1,3,5, * or */5.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The step in the %1 &apos;%2&apos; must be from 1 to %3.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The %1 &apos;%2&apos; runs backwards. Write it as two ranges with a comma.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a schedule.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A cron expression has five fields: minute, hour, day of the month, month and day of the week, as in &apos;30 6 * * mon-fri&apos;. This one has %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>minute</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>hour</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>day of the month</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>month</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>day of the week</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; never comes: those months have no such day.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The schedule has no further time.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` is needed. %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` is a number from 0 to 1000000, not &apos;%2&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A trigger of the kind %1 has no `%2`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The trigger was made by a newer version of Trainyard.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give the whole path of the pipeline&apos;s file.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The schedule has two time zones: %1 and %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A schedule needs a time zone. This machine&apos;s is %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>On a schedule</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cron expression</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Minute, hour, day of the month, month and day of the week, as in 30 6 * * mon-fri.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time zone</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>UTC or a place, such as Europe/Berlin.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Missed times</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>After the machine was off or asleep: run the latest time, all of them (up to 100), or none.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A pattern is for a file&apos;s name, so it cannot have a &apos;/&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When a file arrives</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each new file in it starts one run.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>File names</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A pattern such as *.csv.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Quiet seconds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How long a file that is written in place must stay unchanged. One that is renamed in counts at once.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Loop limit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pause when files have appeared during this many of its own runs in a row; 0 for never.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Existing files</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Also run for the files that are there already.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A new file %1/%2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When an object arrives in a bucket</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Bucket</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>s3://BUCKET/PREFIX or gs://BUCKET/PREFIX. Each new or changed object below it starts one run.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Object names</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Seconds between looks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each look lists the whole prefix.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A new object %1/%2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When a pipeline succeeds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>After pipeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The other pipeline&apos;s name, or the path of its file.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A success of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Write the alias as MODEL@ALIAS, such as churn@champion.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When an alias moves</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Alias</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>MODEL@ALIAS, such as churn@champion.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A move of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When an endpoint&apos;s requests drift</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each alert of skew or drift at it starts one run.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An alert at %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When a webhook is called</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A call of its webhook</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no kind of trigger &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be the name of a flag. Use letters, digits, &apos;_&apos;, &apos;-&apos; and &apos;.&apos;, without the leading dashes.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` cannot be tuned: all trials must solve one problem, from the same files.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` needs a range, as in {min: 1, max: 9}, or a list of values.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` is of the type %2, which has no &apos;%3&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` needs `min` and `max`, or `values`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` must lie between -1e15 and 1e15.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` is %2, so it cannot take this range. Give it `values`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The `min` of `%1` must be less than its `max`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>On a log scale, the `min` of `%1` must be more than 0.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One of the values of `%1` is empty.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` needs a list of 1 to %2 `values`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` has the value %2 twice.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tuning must not see the test split, but this step takes %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tuning must not see the test split, but %1 reaches this step through &apos;%2&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> Judge the trials by validation rows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tuning must not see the test split, but this step depends on all of %1, which includes the rows of %2.test. Use %2.train and %2.validation.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whether lower or higher is better.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The name under which the program reports what trials are judged by.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Which of a trial&apos;s reports is its result.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What the trials are judged by.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When not given, it follows from the metric.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>tpe is Bayesian: it learns from the trials so far.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When not given, 20, or the whole of a grid.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trials at a time, as far as the queue has room.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>median stops a trial that is behind most of the finished ones.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reports before a trial may be stopped. When not given, a fifth of the usual number.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With more failed trials, the step fails. When not given, half of them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of the search.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`hidden` has no effect beside `layers` or a `module`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`tune` needs a `space` of 1 to %1 parameters, as in learning_rate: {min: 0.001, max: 0.1}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In a grid, the range of `%1` needs a number of `points`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The grid has %1 combinations, which is more than %2 trials. Make it smaller, or use another search.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only a training step or a command can be tuned.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tuning needs the input `validation`, to judge the trials by.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>baseOutputDirectory is not used: what goes into AIP_MODEL_DIR is the output `model`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`%1` must be a list, not %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>`workerPoolSpecs` must be a list of one to four pools: the primary, workers, servers and evaluators.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The first pool is the primary, and must have exactly one replica.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The Reduction Server pool is left out: the workers all-reduce among themselves.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>nfsMounts are not mounted.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A pool needs either a containerSpec or a pythonPackageSpec.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>TPUs cannot be used here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Images are not run here, so the image&apos;s entry point is unknown. Give it as `command`, such as [python3, train.py].</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A pythonPackageSpec needs a pythonModule, such as trainer.task.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>packageUris are not installed: the source of %1 must lie beside the job file.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The image %1 is not used: the job runs with this machine&apos;s programs, in a copy of the job file&apos;s folder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No bucket is mounted or signed in to for %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A wire joins an output to an input.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A step cannot feed itself.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>That would make a cycle: %1 already feeds %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Wrong type: this input takes %1, but %2 gives %3.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is not a YAML map.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mend the file&apos;s text first. %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>That change would break the file. %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This is a Vertex AI job file, which can only be edited as text.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; comes from a YAML merge. Rename it in the file&apos;s text.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file must be UTF-8 text, but this line is not (%1).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This is not valid YAML: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This line is indented with a tab. YAML needs spaces.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> Line %1 has a no-break space, which YAML does not take for a space.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> Inside [ ] or { }, put quotes around ${{ }}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source> The part that it belongs to starts on line %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Values may be nested %1 levels deep at most.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Text must not hold a zero byte.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A key must be plain text. A parameter is written ${{ params.NAME }}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Duplicate key &apos;%1&apos;; it is first given on line %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only maps can be merged with &lt;&lt;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no anchor &apos;&amp;%1&apos; above. If this is text, put quotes around it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With its aliases expanded, the file has more than %1 values.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A pipeline file holds one YAML document; another starts here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A pipeline file may have %1 MB at most.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Setup</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A line for a bash login shell on each node, before a step starts, such as: . venv/bin/activate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Programs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A folder on the nodes with Trainyard&apos;s agent and workers. Without it, this machine&apos;s are sent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Interface</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The network interface between nodes, such as ib0. Without it, one that all are on</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no kind of target &apos;%1&apos;.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A target&apos;s `settings` must be an object.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A target of the kind %1 needs `%2`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A target of the kind %1 has no setting `%2`.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The engine keeps stopping; see %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The engine on %1 is of version %2, and this is %3.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The engine is of another version (%1, not %2). It is busy, and is replaced once it is idle.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The engine was of another version (%1, not %2), and is being replaced.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No engine could be reached for the workspace %1. %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One holds the workspace but does not answer; see %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The engine (process %1) does not stop.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot reach the engine on %1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is damaged, or was written by a newer Trainyard. Connect again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 holds no file.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is a folder. Name a file in it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot write %1: its folder does not exist.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a date. Write it as 2031-03-28, &apos;2031-03-28 14:05&apos; or 2031-03-28T14:05:30Z.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 is a folder. Name a file.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The report could not be drawn. %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::TrailBar</name>
    <message>
        <source>Iteration of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>[%1] %2</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::TrialCurves</name>
    <message>
        <source>Curves</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>report</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::TrialHistory</name>
    <message>
        <source>Best so far</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>trial</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::TrialTable</name>
    <message>
        <source>Trial</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>State</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>best</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trials</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::TrialView</name>
    <message>
        <source>Left and Right choose a trial, and Return opens its log.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trial %1: %2</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::TriggerDetail</name>
    <message>
        <source>The trigger&apos;s problem</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run now</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>More for this trigger</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>HISTORY</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the pipeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try again all that could not start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drop all that have not started</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Make a new secret…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Callers that use the present secret will be refused.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Make a new secret</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keep</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete %1 and its history? Its runs stay.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resume</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pause</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One event could not start its run. The history says why.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 events could not start their runs. The history says why.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 = the event&apos;s %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An event waits for the run before it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An event is skipped while a run is going</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs go on side by side</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The latest is made up for</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each is made up for, up to 100</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>They are passed over</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Starts on</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Address</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Missed times</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next times</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its secret, shown only this once:  %1
Call the address with POST and the header Authorization: Bearer SECRET.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy the secret</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file to run for</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::TriggerForm</name>
    <message>
        <source>Trigger name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pipeline file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>PATH</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save the trigger</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Starts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>While a run is going</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Wait for it to end</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Skip the event</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start another beside it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Why it was not saved</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a pipeline…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each run reads the file as it is then.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>EVENT</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>PARAMETERS</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>RUNS</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>While one is going</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Where its steps find programs. No other variable is recorded.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New trigger</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pipelines (*.yaml *.yml *.json)</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::TriggersPage</name>
    <message>
        <source>Paused</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Needs a look</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Active</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Could not start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run deleted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A trigger starts a pipeline on a schedule, or when a file arrives, another pipeline succeeds,
an alias moves or a webhook is called. It also fires while this window is closed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New trigger</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>State</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Last event</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All triggers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Triggers</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::TryForm</name>
    <message>
        <source>The request&apos;s body</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The curl line</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The answer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The prediction</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The answer appears here. Requests from this form are not logged.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Send</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>FROM A TERMINAL</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy, with the token</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>missing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The body is not a JSON object.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Status %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1  ·  %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Answered</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::TuneForm</name>
    <message>
        <source>Tune a parameter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name of a flag to tune</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tune a parameter…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>required</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>automatic</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a parameter to try many values of it. The best trial&apos;s outputs flow on.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::ValuesView</name>
    <message>
        <source>Value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (baseline)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>None differs.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>None was logged.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Last value of</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Filter by name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only the parameters that differ</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::VersionFacts</name>
    <message>
        <source>An archive of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>MLflow&apos;s client, in run %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Input schema</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its folder does not say. A model.json with `inputs`, or an MLmodel file with a signature, would show here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>INPUTS</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kind</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Predicts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Labels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Registered</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 by %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Digest</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>To score rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Known values or shape</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::VersionList</name>
    <message>
        <source>Model versions</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::VersionModel</name>
    <message>
        <source>Version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Aliases</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Metric</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Registered</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Notes</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::VersionPanel</name>
    <message>
        <source>Show its run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its own metrics</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give an alias</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>More for this version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shown version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Views of the version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Evaluation</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Details</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lineage</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>History</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Which evaluation</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>About the evaluation</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Metric</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>rows %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This version was registered without an evaluation or metrics.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This version has no evaluation. It was registered with these metrics.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of the %2 rows also occur in its training data, which flatters these scores.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>trainyard::WelcomePage</name>
    <message>
        <source>Customer churn</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>5,000 telecom customers. A classifier is trained on two workers, gated on ROC AUC and registered.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>House prices</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>2,930 real sales in Ames, Iowa. SQL picks the columns, and a regression network is gated on R².</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Empty</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start from a blank canvas.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Classification</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a table and the class to predict.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Regression</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a table and the number to predict.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your own script</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run any program on a versioned file.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recent files</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trainyard</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Build a pipeline, watch it train, and keep the models that pass.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>NEW PIPELINE</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>SAMPLES</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>RECENT</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a file…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The pipelines that you open will be listed here.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
</TS>
