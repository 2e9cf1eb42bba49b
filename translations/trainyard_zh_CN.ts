<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>main</name>
    <message>
        <source>The workspace.</source>
        <translation>工作区。</translation>
    </message>
    <message>
        <source>Pipelines to open.</source>
        <translation>要打开的流水线。</translation>
    </message>
</context>
<context>
    <name>trainyard::AliasBar</name>
    <message>
        <source>Alias %1</source>
        <translation>别名 %1</translation>
    </message>
    <message>
        <source>Drag it onto a version to move it, or click for more.</source>
        <translation>拖到某个版本上即可移动，点击查看更多。</translation>
    </message>
    <message>
        <source>The name %1 alone means this version.</source>
        <translation>单独的名称 %1 即指此版本。</translation>
    </message>
</context>
<context>
    <name>trainyard::AnswerPane</name>
    <message>
        <source>Prompt</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>Expected</source>
        <translation>预期答案</translation>
    </message>
    <message>
        <source>%1, loss %2</source>
        <translation>%1，损失 %2</translation>
    </message>
</context>
<context>
    <name>trainyard::ArtifactView</name>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>The picture cannot be read.</source>
        <translation>无法读取图片。</translation>
    </message>
    <message>
        <source>It is stored at %1</source>
        <translation>存放于 %1</translation>
    </message>
    <message>
        <source>Task:     %1, predicting %2</source>
        <translation>任务：    %1，预测 %2</translation>
    </message>
    <message>
        <source>Classes:  %1</source>
        <translation>类别：    %1</translation>
    </message>
    <message>
        <source>Module:   fine-tuned from TorchScript</source>
        <translation>模块：    由 TorchScript 微调</translation>
    </message>
    <message>
        <source>Network:  hidden layers %1</source>
        <translation>网络：    隐藏层 %1</translation>
    </message>
    <message>
        <source>Layers:   %1</source>
        <translation>层：      %1</translation>
    </message>
    <message>
        <source>Kind:     boosted trees</source>
        <translation>种类：    提升树</translation>
    </message>
    <message>
        <source>Columns:  %1</source>
        <translation>列：      %1</translation>
    </message>
    <message>
        <source>  %1 %2×%3 pixels</source>
        <translation>  %1 %2×%3 像素</translation>
    </message>
    <message>
        <source>  %1 %2 categories</source>
        <translation>  %1 %2 个类别</translation>
    </message>
    <message>
        <source>  %1 mean %2, deviation %3</source>
        <translation>  %1 均值 %2，标准差 %3</translation>
    </message>
    <message>
        <source>It is not text.</source>
        <translation>这不是文本。</translation>
    </message>
    <message>
        <source>Kind:     an ensemble of boosted trees and networks</source>
        <translation>种类：    提升树与神经网络的集成</translation>
    </message>
    <message>
        <source>Kind:     takes raw rows, and derives further columns itself</source>
        <translation>种类：    接收原始行，并自行派生其他列</translation>
    </message>
</context>
<context>
    <name>trainyard::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>trainyard::BoardExport</name>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Revision %1. Written on %2.</source>
        <translation>第 %1 次修订。写于 %2。</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
</context>
<context>
    <name>trainyard::BoardView</name>
    <message>
        <source>Shown board</source>
        <translation>显示的看板</translation>
    </message>
    <message>
        <source>The board then shows them, whichever runs are selected.</source>
        <translation>之后无论选中哪些运行，看板都显示这些运行。</translation>
    </message>
    <message>
        <source>Add a panel</source>
        <translation>添加面板</translation>
    </message>
    <message>
        <source>Board actions</source>
        <translation>看板操作</translation>
    </message>
    <message>
        <source>New board…</source>
        <translation>新建看板…</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Save a copy…</source>
        <translation>保存副本…</translation>
    </message>
    <message>
        <source>Go back to</source>
        <translation>恢复到</translation>
    </message>
    <message>
        <source>Revision %1, of %2</source>
        <translation>第 %1 次修订，%2</translation>
    </message>
    <message>
        <source>Export as %1…</source>
        <translation>导出为 %1…</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Move earlier</source>
        <translation>前移</translation>
    </message>
    <message>
        <source>Move later</source>
        <translation>后移</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>This board has no panels yet.</source>
        <translation>此看板还没有面板。</translation>
    </message>
    <message>
        <source>A board is a saved layout of charts, scatter plots, parallel coordinates and notes. It shows the selected runs, and exports as HTML or PDF.</source>
        <translation>看板是已保存的图表、散点图、平行坐标和备注的布局。它显示选中的运行，并可导出为 HTML 或 PDF。</translation>
    </message>
    <message>
        <source>Delete the board %1, with its revisions? This cannot be undone.</source>
        <translation>删除看板 %1 及其修订？此操作无法撤销。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>正在写入 %1…</translation>
    </message>
    <message>
        <source>Wrote %1.</source>
        <translation>已写入 %1。</translation>
    </message>
    <message>
        <source>Keep these runs</source>
        <translation>固定这些运行</translation>
    </message>
</context>
<context>
    <name>trainyard::Breadcrumbs</name>
    <message>
        <source>Iteration of %1</source>
        <translation>%1 的迭代</translation>
    </message>
    <message>
        <source>[%1] %2</source>
        <translation>[%1] %2</translation>
    </message>
</context>
<context>
    <name>trainyard::Canvas</name>
    <message>
        <source>insert a step</source>
        <translation>插入步骤</translation>
    </message>
    <message>
        <source>move</source>
        <translation>移动</translation>
    </message>
    <message>
        <source>add a step</source>
        <translation>添加步骤</translation>
    </message>
    <message>
        <source>Drop a table or a script here, drag a step from the palette,
or press Tab to add one.</source>
        <translation>把表格或脚本拖到这里，从面板拖入步骤，
或按 Tab 添加步骤。</translation>
    </message>
    <message>
        <source>This file is not valid YAML. Problems, below, says where.
It is loaded again as soon as it is saved.</source>
        <translation>此文件不是有效的 YAML，具体位置见下方的“问题”。
保存后会立即重新加载。</translation>
    </message>
    <message>
        <source>Find a step</source>
        <translation>查找步骤</translation>
    </message>
    <message>
        <source>New name</source>
        <translation>新名称</translation>
    </message>
    <message>
        <source>rename a frame</source>
        <translation>重命名注释框</translation>
    </message>
    <message>
        <source>rename a step</source>
        <translation>重命名步骤</translation>
    </message>
    <message>
        <source>delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>duplicate</source>
        <translation>创建副本</translation>
    </message>
    <message>
        <source>arrange</source>
        <translation>排列</translation>
    </message>
    <message>
        <source>add a frame</source>
        <translation>添加注释框</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>注释</translation>
    </message>
    <message>
        <source>fold into a group</source>
        <translation>折叠为分组</translation>
    </message>
    <message>
        <source>unfold a group</source>
        <translation>展开分组</translation>
    </message>
    <message>
        <source>%1 is now in the palette, for any pipeline.</source>
        <translation>%1 已加入面板，可用于任何流水线。</translation>
    </message>
    <message>
        <source>Remove a component</source>
        <translation>移除组件</translation>
    </message>
    <message>
        <source>%1 is no longer in the palette.</source>
        <translation>%1 已从面板移除。</translation>
    </message>
    <message>
        <source>Save the pipeline first: the component&apos;s code is copied beside it.</source>
        <translation>请先保存流水线：组件的代码会复制到它旁边。</translation>
    </message>
    <message>
        <source>add a component</source>
        <translation>添加组件</translation>
    </message>
    <message>
        <source>connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>disconnect</source>
        <translation>断开</translation>
    </message>
    <message>
        <source>Connect to a new step</source>
        <translation>连接到新步骤</translation>
    </message>
    <message>
        <source>Add a step</source>
        <translation>添加步骤</translation>
    </message>
    <message>
        <source>The script needs a value for %1.</source>
        <translation>脚本需要 %1 的值。</translation>
    </message>
</context>
<context>
    <name>trainyard::Cards</name>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Wiring</source>
        <translation>连线</translation>
    </message>
    <message>
        <source>Chance</source>
        <translation>随机性</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Only in %1</source>
        <translation>仅在 %1 中</translation>
    </message>
    <message>
        <source>Same</source>
        <translation>相同</translation>
    </message>
    <message>
        <source>Other inputs</source>
        <translation>输入不同</translation>
    </message>
    <message>
        <source>Another result</source>
        <translation>结果不同</translation>
    </message>
    <message>
        <source>%1 changed</source>
        <translation>%1 已更改</translation>
    </message>
    <message>
        <source>1 parameter</source>
        <translation>1 个参数</translation>
    </message>
    <message>
        <source>%1 parameters</source>
        <translation>%1 个参数</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>after training</source>
        <translation>训练之后</translation>
    </message>
    <message>
        <source>Added</source>
        <translation>已添加</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>已移除</translation>
    </message>
    <message>
        <source>step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>种类</translation>
    </message>
    <message>
        <source>What</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>The two pipelines</source>
        <translation>两条流水线</translation>
    </message>
    <message>
        <source>%1 of the %2 steps are drawn.</source>
        <translation>共 %2 个步骤，已绘制 %1 个。</translation>
    </message>
    <message>
        <source>What changed</source>
        <translation>有何变化</translation>
    </message>
    <message>
        <source>No change is known.</source>
        <translation>没有已知的变化。</translation>
    </message>
    <message>
        <source>Nothing in the chosen step itself.</source>
        <translation>所选步骤本身没有变化。</translation>
    </message>
    <message>
        <source>These are the first %1 of %2.</source>
        <translation>共 %2 项，这是前 %1 项。</translation>
    </message>
    <message>
        <source>In the chosen step. Choose it again to see all.</source>
        <translation>仅限所选步骤。再次选择它可查看全部。</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>%1 µs</source>
        <translation>%1 微秒</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 毫秒</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>Permutation importance</source>
        <translation>置换重要性</translation>
    </message>
    <message>
        <source>Feature</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>How much worse %1 gets when a column is shuffled: the mean of %2 shuffles of %3 rows.</source>
        <translation>打乱某一列后 %1 变差的程度：对 %3 行打乱 %2 次的均值。</translation>
    </message>
    <message>
        <source>There is no column to shuffle.</source>
        <translation>没有可打乱的列。</translation>
    </message>
    <message>
        <source>Size and latency</source>
        <translation>大小与延迟</translation>
    </message>
    <message>
        <source>Measured on the engine&apos;s host, on one CPU thread.</source>
        <translation>在引擎所在主机上用单个 CPU 线程测得。</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>One row, median</source>
        <translation>单行，中位数</translation>
    </message>
    <message>
        <source>One row, 95th percentile</source>
        <translation>单行，第 95 百分位</translation>
    </message>
    <message>
        <source>Rows a second, in batches</source>
        <translation>批量时每秒行数</translation>
    </message>
    <message>
        <source>Residuals</source>
        <translation>残差</translation>
    </message>
    <message>
        <source>With each version&apos;s rmse.</source>
        <translation>附各版本的 rmse。</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>actual − predicted</source>
        <translation>实际值 − 预测值</translation>
    </message>
    <message>
        <source>Actual against predicted</source>
        <translation>实际值与预测值</translation>
    </message>
    <message>
        <source>With each version&apos;s r2.</source>
        <translation>附各版本的 r2。</translation>
    </message>
    <message>
        <source>actual</source>
        <translation>实际值</translation>
    </message>
    <message>
        <source>Spread of the residuals</source>
        <translation>残差分布</translation>
    </message>
    <message>
        <source>With each version&apos;s mae.</source>
        <translation>附各版本的 mae。</translation>
    </message>
    <message>
        <source>rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Training: %1</source>
        <translation>训练：%1</translation>
    </message>
    <message>
        <source>With each version&apos;s last value.</source>
        <translation>附各版本的最终值。</translation>
    </message>
    <message>
        <source>% of the training</source>
        <translation>训练进度 %</translation>
    </message>
    <message>
        <source>F1 by threshold</source>
        <translation>各阈值下的 F1</translation>
    </message>
    <message>
        <source>With the threshold that is best on these rows.</source>
        <translation>附这些行上的最佳阈值。</translation>
    </message>
    <message>
        <source>threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>ROC, precision-recall and calibration</source>
        <translation>ROC、精确率-召回率与校准</translation>
    </message>
    <message>
        <source>These need probabilities, and none of the evaluations has any for this class.</source>
        <translation>这些曲线需要概率，而各评估都没有此类别的概率。</translation>
    </message>
    <message>
        <source>%1 is %2.</source>
        <translation>%1 为 %2。</translation>
    </message>
    <message>
        <source>ROC</source>
        <translation>ROC</translation>
    </message>
    <message>
        <source>Up and to the left is better.</source>
        <translation>越靠左上越好。</translation>
    </message>
    <message>
        <source>false positive rate</source>
        <translation>假阳性率</translation>
    </message>
    <message>
        <source>true positive rate</source>
        <translation>真阳性率</translation>
    </message>
    <message>
        <source>Precision and recall</source>
        <translation>精确率与召回率</translation>
    </message>
    <message>
        <source>Up and to the right is better.</source>
        <translation>越靠右上越好。</translation>
    </message>
    <message>
        <source>recall</source>
        <translation>召回率</translation>
    </message>
    <message>
        <source>precision</source>
        <translation>精确率</translation>
    </message>
    <message>
        <source>Calibration</source>
        <translation>校准</translation>
    </message>
    <message>
        <source>On the diagonal, a probability means what it says.</source>
        <translation>落在对角线上表示概率与实际相符。</translation>
    </message>
    <message>
        <source>predicted probability</source>
        <translation>预测概率</translation>
    </message>
    <message>
        <source>observed share</source>
        <translation>实际比例</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Working it out…</source>
        <translation>正在计算…</translation>
    </message>
    <message>
        <source>This workspace has no training curves of these versions.</source>
        <translation>此工作区没有这些版本的训练曲线。</translation>
    </message>
    <message>
        <source>too few rows to judge</source>
        <translation>行数太少，无法判断</translation>
    </message>
    <message>
        <source>%1 against %2</source>
        <translation>%1 对比 %2</translation>
    </message>
    <message>
        <source>against %1</source>
        <translation>对比 %1</translation>
    </message>
    <message>
        <source>%1 fixed</source>
        <translation>改对 %1</translation>
    </message>
    <message>
        <source>%1 broken</source>
        <translation>改错 %1</translation>
    </message>
    <message>
        <source>Keep in mind</source>
        <translation>注意</translation>
    </message>
    <message>
        <source>On the same %1 rows, with %2 intervals. They cover the choice of rows, not the training seed.</source>
        <translation>基于相同的 %1 行，区间为 %2。区间涵盖行的抽样，不涵盖训练的随机种子。</translation>
    </message>
    <message>
        <source>On the same %1 rows, resampled by %2, with %3 intervals. They cover the choice of rows, not the training seed.</source>
        <translation>基于相同的 %1 行，按 %2 重抽样，区间为 %3。区间涵盖行的抽样，不涵盖训练的随机种子。</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Metrics of further versions</source>
        <translation>其他版本的指标</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Slices, the worst regression first</source>
        <translation>切片（退步最大的在前）</translation>
    </message>
    <message>
        <source>These rows have no columns to slice by.</source>
        <translation>这些行没有可用于切片的列。</translation>
    </message>
    <message>
        <source>The slices where %1 compares worst, by %2.</source>
        <translation>按 %2 衡量，%1 相比最差的切片。</translation>
    </message>
    <message>
        <source>Slice</source>
        <translation>切片</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>%1, by %2. The %3 intervals are corrected for the %4 slices that are judged.</source>
        <translation>%1，按 %2 衡量。%3 区间已针对参与判断的 %4 个切片校正。</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation>改对</translation>
    </message>
    <message>
        <source>Broken</source>
        <translation>改错</translation>
    </message>
    <message>
        <source>Confusion of %1</source>
        <translation>%1 的混淆矩阵</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>At the threshold %1</source>
        <translation>阈值为 %1 时</translation>
    </message>
    <message>
        <source>Rows that %1 fixed</source>
        <translation>%1 改对的行</translation>
    </message>
    <message>
        <source>Rows that %1 broke</source>
        <translation>%1 改错的行</translation>
    </message>
    <message>
        <source>None.</source>
        <translation>无。</translation>
    </message>
    <message>
        <source>The %1 of %2 that changed most.</source>
        <translation>%2 行中变化最大的 %1 行。</translation>
    </message>
    <message>
        <source>The rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>What was compared, by SHA-256</source>
        <translation>比较的对象（SHA-256）</translation>
    </message>
    <message>
        <source>%1: where</source>
        <translation>%1：位置</translation>
    </message>
    <message>
        <source>%1: why</source>
        <translation>%1：原因</translation>
    </message>
    <message>
        <source>Predicting %1, on %2 rows. Written on %3.</source>
        <translation>预测 %1，共 %2 行。生成于 %3。</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
    <message>
        <source>training step</source>
        <translation>训练步</translation>
    </message>
    <message>
        <source>accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>%1 more are left out, since a version trained on them.</source>
        <translation>另有 %1 行因某个版本曾用其训练而被排除。</translation>
    </message>
    <message>
        <source>The positive class is “%1”.</source>
        <translation>正类为“%1”。</translation>
    </message>
    <message>
        <source>%1 was cross-validated, so for it this is measured on training rows.</source>
        <translation>%1 经过交叉验证，因此它的这一项是在训练行上测得的。</translation>
    </message>
    <message>
        <source>Why this prediction</source>
        <translation>为何如此预测</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>For row %1, the probability of “%2” is %3.</source>
        <translation>第 %1 行为“%2”的概率是 %3。</translation>
    </message>
    <message>
        <source>For row %1, it predicts %2.</source>
        <translation>对第 %1 行的预测为 %2。</translation>
    </message>
    <message>
        <source>The mean of %1 rows is %2, and the columns add up to the difference.</source>
        <translation>%1 行的均值为 %2，各列的贡献之和即为差值。</translation>
    </message>
    <message>
        <source>This is the final model, which trained on the row. The list has the prediction from cross-validation.</source>
        <translation>这是最终模型，训练时用过此行。列表中是交叉验证的预测。</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Adds</source>
        <translation>贡献</translation>
    </message>
    <message>
        <source>In none of %1 slices is %2 clearly worse than on all rows. These may be chance.</source>
        <translation>%1 个切片中，没有一个的 %2 明显差于全部行。以下可能出于偶然。</translation>
    </message>
    <message>
        <source>In %1 of %2 slices, %3 is clearly worse than on all rows.</source>
        <translation>%2 个切片中有 %1 个的 %3 明显差于全部行。</translation>
    </message>
    <message>
        <source>On %1 rows, with %2 intervals.</source>
        <translation>基于 %1 行，附 %2 区间。</translation>
    </message>
    <message>
        <source>The predictions of %1 are out of fold.</source>
        <translation>%1 的预测为折外预测。</translation>
    </message>
    <message>
        <source>Worst slices</source>
        <translation>最差的切片</translation>
    </message>
    <message>
        <source>Each slice against all rows</source>
        <translation>各切片与全部行对比</translation>
    </message>
    <message>
        <source>All rows</source>
        <translation>所有行</translation>
    </message>
    <message>
        <source>These rows</source>
        <translation>这些行</translation>
    </message>
</context>
<context>
    <name>trainyard::Chart</name>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Time since the start</source>
        <translation>开始后的时间</translation>
    </message>
    <message>
        <source>Cannot write %1.</source>
        <translation>无法写入 %1。</translation>
    </message>
    <message>
        <source>%1 (%2 to %3)</source>
        <translation>%1（%2 至 %3）</translation>
    </message>
    <message>
        <source>Around step %L1</source>
        <translation>第 %L1 步附近</translation>
    </message>
    <message>
        <source>Step %L1</source>
        <translation>第 %L1 步</translation>
    </message>
    <message>
        <source>After %1</source>
        <translation>%1 之后</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>resumed</source>
        <translation>已续训</translation>
    </message>
    <message>
        <source>resumed %1 times</source>
        <translation>已续训 %1 次</translation>
    </message>
    <message>
        <source>%1, log scale</source>
        <translation>%1，对数刻度</translation>
    </message>
    <message>
        <source>%1 (%2 of %3 curves)</source>
        <translation>%1（%3 条曲线中的 %2 条）</translation>
    </message>
    <message>
        <source>read from the log</source>
        <translation>读自日志</translation>
    </message>
    <message>
        <source>partly read from the log</source>
        <translation>部分读自日志</translation>
    </message>
</context>
<context>
    <name>trainyard::ChartBoard</name>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>平滑</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>对数刻度</translation>
    </message>
    <message>
        <source>Show what a resume abandoned</source>
        <translation>显示续训时舍弃的部分</translation>
    </message>
    <message>
        <source>Show every rank</source>
        <translation>显示每个进程</translation>
    </message>
    <message>
        <source>Mean and spread over seeds</source>
        <translation>各随机种子的均值与范围</translation>
    </message>
    <message>
        <source>While it is zoomed, a chart does not follow new points.</source>
        <translation>图表放大时不会跟随新的数据点。</translation>
    </message>
    <message>
        <source>Chart options</source>
        <translation>图表选项</translation>
    </message>
    <message>
        <source>Run the pipeline to watch it train.</source>
        <translation>运行流水线即可观察训练。</translation>
    </message>
    <message>
        <source>No chart has that in its name.</source>
        <translation>没有名称匹配的图表。</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>全部显示</translation>
    </message>
    <message>
        <source>Follow live</source>
        <translation>实时跟随</translation>
    </message>
    <message>
        <source>Reset the zoom</source>
        <translation>重置缩放</translation>
    </message>
    <message>
        <source>Filter charts</source>
        <translation>筛选图表</translation>
    </message>
    <message>
        <source>Charts appear here as soon as a step reports a metric, through $TRAINYARD_METRICS, TensorBoard, W&amp;B or MLflow, or prints one.</source>
        <translation>步骤通过 $TRAINYARD_METRICS、TensorBoard、W&amp;B 或 MLflow 报告指标，或打印指标后，图表就会显示在这里。</translation>
    </message>
</context>
<context>
    <name>trainyard::ChartGrid</name>
    <message>
        <source>Charts</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>指标</translation>
    </message>
</context>
<context>
    <name>trainyard::ChartLayout</name>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>%1 (%2 runs)</source>
        <translation>%1（%2 次运行）</translation>
    </message>
    <message>
        <source>GPU utilisation, %</source>
        <translation>GPU 利用率，%</translation>
    </message>
    <message>
        <source>GPU memory, GiB</source>
        <translation>GPU 显存，GiB</translation>
    </message>
    <message>
        <source>GPU power, W</source>
        <translation>GPU 功率，W</translation>
    </message>
    <message>
        <source>GPU temperature, °C</source>
        <translation>GPU 温度，°C</translation>
    </message>
    <message>
        <source>CPU, %</source>
        <translation>CPU，%</translation>
    </message>
    <message>
        <source>Memory, GiB</source>
        <translation>内存，GiB</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>机器</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>validation</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>log</source>
        <translation>对数</translation>
    </message>
</context>
<context>
    <name>trainyard::ChatPanel</name>
    <message>
        <source>The conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Ask the model something. This conversation is not logged.</source>
        <translation>向模型提问。此对话不会被记录。</translation>
    </message>
    <message>
        <source>Your message</source>
        <translation>你的消息</translation>
    </message>
    <message>
        <source>Enter sends the message, and Shift+Enter starts a new line.</source>
        <translation>按 Enter 发送消息，按 Shift+Enter 换行。</translation>
    </message>
    <message>
        <source>System prompt</source>
        <translation>系统提示词</translation>
    </message>
    <message>
        <source>Version that answers</source>
        <translation>作答的版本</translation>
    </message>
    <message>
        <source>Why the answer failed</source>
        <translation>回答失败的原因</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>新对话</translation>
    </message>
    <message>
        <source>By the traffic&apos;s shares</source>
        <translation>按流量比例</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>The conversation has filled the model&apos;s context. Start a new chat.</source>
        <translation>对话已占满模型的上下文。请开始新对话。</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
</context>
<context>
    <name>trainyard::CodeDiffView</name>
    <message>
        <source>Changes to the code</source>
        <translation>代码的更改</translation>
    </message>
    <message>
        <source>These runs have no stored code to compare.</source>
        <translation>这些运行没有可比较的已存代码。</translation>
    </message>
    <message>
        <source>These runs have the same code.</source>
        <translation>这些运行的代码相同。</translation>
    </message>
    <message>
        <source>%1 (run %2)</source>
        <translation>%1（运行 %2）</translation>
    </message>
    <message>
        <source>%1 (added)</source>
        <translation>%1（新增）</translation>
    </message>
    <message>
        <source>%1 (removed)</source>
        <translation>%1（已删除）</translation>
    </message>
    <message>
        <source>There are no lines to show.</source>
        <translation>没有可显示的行。</translation>
    </message>
</context>
<context>
    <name>trainyard::CodePane</name>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Pipeline text</source>
        <translation>流水线文本</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>流水线</translation>
    </message>
    <message>
        <source>Close the code pane</source>
        <translation>关闭代码窗格</translation>
    </message>
    <message>
        <source>Step code</source>
        <translation>步骤代码</translation>
    </message>
</context>
<context>
    <name>trainyard::Comparison</name>
    <message>
        <source>Better</source>
        <translation>更好</translation>
    </message>
    <message>
        <source>Worse</source>
        <translation>更差</translation>
    </message>
    <message>
        <source>Inconclusive</source>
        <translation>无定论</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Actual</source>
        <translation>实际</translation>
    </message>
</context>
<context>
    <name>trainyard::ComparisonView</name>
    <message>
        <source>Views of the comparison</source>
        <translation>比较的视图</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Mistakes</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>切片</translation>
    </message>
    <message>
        <source>Features and cost</source>
        <translation>特征与开销</translation>
    </message>
    <message>
        <source>Why they differ</source>
        <translation>差异原因</translation>
    </message>
    <message>
        <source>Candidate</source>
        <translation>候选</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Deciding metric</source>
        <translation>判定指标</translation>
    </message>
    <message>
        <source>by</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>Export PDF…</source>
        <translation>导出 PDF…</translation>
    </message>
    <message>
        <source>Promote…</source>
        <translation>晋升…</translation>
    </message>
    <message>
        <source>Promote the candidate</source>
        <translation>晋升候选版本</translation>
    </message>
    <message>
        <source>Back to the models</source>
        <translation>返回模型</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>against</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>More about the comparison</source>
        <translation>有关比较的更多操作</translation>
    </message>
    <message>
        <source>Open the run of %1</source>
        <translation>打开 %1 的运行</translation>
    </message>
    <message>
        <source>No run of this workspace made %1.</source>
        <translation>%1 不是由此工作区的运行生成的。</translation>
    </message>
    <message>
        <source>Score them on a file…</source>
        <translation>用文件为它们评分…</translation>
    </message>
    <message>
        <source>Use their own evaluations</source>
        <translation>使用各自的评估</translation>
    </message>
    <message>
        <source>Keep the rows that a version trained on</source>
        <translation>保留版本训练时用过的行</translation>
    </message>
    <message>
        <source>A table of rows with their labels</source>
        <translation>带标签的数据表</translation>
    </message>
    <message>
        <source>Reading %1…</source>
        <translation>正在读取 %1…</translation>
    </message>
    <message>
        <source>Comparing %1…</source>
        <translation>正在比较 %1…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Start again</source>
        <translation>重新开始</translation>
    </message>
    <message>
        <source>Show the models</source>
        <translation>显示模型</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>正在写入 %1…</translation>
    </message>
    <message>
        <source>Wrote %1.</source>
        <translation>已写入 %1。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Why this prediction</source>
        <translation>为何如此预测</translation>
    </message>
    <message>
        <source>Score it on a file…</source>
        <translation>用文件为它评分…</translation>
    </message>
    <message>
        <source>Use its own evaluation</source>
        <translation>使用它自己的评估</translation>
    </message>
    <message>
        <source>Examining %1…</source>
        <translation>正在检查 %1…</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Threshold and mistakes</source>
        <translation>阈值与错误</translation>
    </message>
</context>
<context>
    <name>trainyard::ComponentShelf</name>
    <message>
        <source>Your components</source>
        <translation>你的组件</translation>
    </message>
    <message>
        <source>A saved %1 step.</source>
        <translation>已保存的 %1 步骤。</translation>
    </message>
</context>
<context>
    <name>trainyard::ComputePage</name>
    <message>
        <source>Period</source>
        <translation>时段</translation>
    </message>
    <message>
        <source>Live, 10 minutes</source>
        <translation>实时，10 分钟</translation>
    </message>
    <message>
        <source>Past day</source>
        <translation>过去一天</translation>
    </message>
    <message>
        <source>Past week</source>
        <translation>过去一周</translation>
    </message>
    <message>
        <source>Past 4 weeks</source>
        <translation>过去 4 周</translation>
    </message>
    <message>
        <source>Past 90 days</source>
        <translation>过去 90 天</translation>
    </message>
    <message>
        <source>Use is recorded while the engine runs. To record it all the time: trainyard engine start --stay</source>
        <translation>引擎运行时才记录用量。如需持续记录：trainyard engine start --stay</translation>
    </message>
    <message>
        <source>PRICES AND ALERTS</source>
        <translation>价格与告警</translation>
    </message>
    <message>
        <source>ENGINE</source>
        <translation>引擎</translation>
    </message>
    <message>
        <source>Runs in progress: %1  ·  Steps waiting: %2  ·  Reserved: %3 of %4 CPUs, %5 of memory, %6 GPUs</source>
        <translation>进行中的运行：%1  ·  等待中的步骤：%2  ·  已预留：%3/%4 个 CPU，%5 内存，%6 个 GPU</translation>
    </message>
    <message>
        <source>Version %1, process %2, at %3
Workspace: %4
Runs belong to the engine, so closing this window does not stop them.</source>
        <translation>版本 %1，进程 %2，地址 %3
工作区：%4
运行由引擎负责，关闭此窗口不会使其停止。</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>算力</translation>
    </message>
</context>
<context>
    <name>trainyard::ConfusionFigure</name>
    <message>
        <source>predicted: the %1 most confused of %2 classes</source>
        <translation>预测：%2 个类别中最易混淆的 %1 个</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>actual</source>
        <translation>实际值</translation>
    </message>
    <message>
        <source>actual %1, predicted %2: %3</source>
        <translation>实际 %1，预测 %2：%3</translation>
    </message>
</context>
<context>
    <name>trainyard::CurvesPage</name>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>against all others</source>
        <translation>对比其余类别</translation>
    </message>
</context>
<context>
    <name>trainyard::DeployDialog</name>
    <message>
        <source>Deploy a model</source>
        <translation>部署模型</translation>
    </message>
    <message>
        <source>Model to deploy</source>
        <translation>要部署的模型</translation>
    </message>
    <message>
        <source>Endpoint name</source>
        <translation>端点名称</translation>
    </message>
    <message>
        <source>About the endpoint</source>
        <translation>关于端点</translation>
    </message>
    <message>
        <source>Share of the traffic</source>
        <translation>流量占比</translation>
    </message>
    <message>
        <source>Only for a model of your own, such as: python3 serve.py</source>
        <translation>仅用于你自己的模型，例如：python3 serve.py</translation>
    </message>
    <message>
        <source>Serving command</source>
        <translation>服务命令</translation>
    </message>
    <message>
        <source>Why it was not deployed</source>
        <translation>未部署的原因</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>An endpoint on an alias follows it.</source>
        <translation>指向别名的端点会跟随该别名。</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>端点</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>A new endpoint.</source>
        <translation>新端点。</translation>
    </message>
    <message>
        <source>This endpoint now serves %1. The share below is taken from that.</source>
        <translation>此端点目前提供 %1。下面的占比从中划出。</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
    <message>
        <source>Deploy</source>
        <translation>部署</translation>
    </message>
    <message>
        <source>Percent of the traffic</source>
        <translation>流量百分比</translation>
    </message>
    <message>
        <source>Its callers are ready for a new contract</source>
        <translation>调用方已准备好接受新的接口约定</translation>
    </message>
</context>
<context>
    <name>trainyard::Dialogs</name>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>trainyard::DimensionEditor</name>
    <message>
        <source>Do not tune %1</source>
        <translation>不调优 %1</translation>
    </message>
    <message>
        <source>min</source>
        <translation>最小</translation>
    </message>
    <message>
        <source>The least value.</source>
        <translation>最小值。</translation>
    </message>
    <message>
        <source>max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>The greatest value.</source>
        <translation>最大值。</translation>
    </message>
    <message>
        <source>values, with commas</source>
        <translation>取值，以逗号分隔</translation>
    </message>
    <message>
        <source>number of grid points</source>
        <translation>网格点数</translation>
    </message>
    <message>
        <source>Reduces the range to this many evenly spaced values.</source>
        <translation>把范围缩减为这么多个等距取值。</translation>
    </message>
    <message>
        <source>%1 type</source>
        <translation>%1 的类型</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 的最小值</translation>
    </message>
    <message>
        <source>%1 max</source>
        <translation>%1 的最大值</translation>
    </message>
    <message>
        <source>%1 scale</source>
        <translation>%1 的刻度</translation>
    </message>
    <message>
        <source>%1 values</source>
        <translation>%1 的取值</translation>
    </message>
    <message>
        <source>%1 points</source>
        <translation>%1 的点数</translation>
    </message>
</context>
<context>
    <name>trainyard::DocumentEditor</name>
    <message>
        <source>edit the text</source>
        <translation>编辑文本</translation>
    </message>
    <message>
        <source>change %1</source>
        <translation>更改 %1</translation>
    </message>
</context>
<context>
    <name>trainyard::EditorActions</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>New pipeline</source>
        <translation>新建流水线</translation>
    </message>
    <message>
        <source>Ctrl+N</source>
        <translation>Ctrl+N</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Ctrl+O</source>
        <translation>Ctrl+O</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Ctrl+S</source>
        <translation>Ctrl+S</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+S</source>
        <translation>Ctrl+Shift+S</translation>
    </message>
    <message>
        <source>Export the graph as PNG…</source>
        <translation>将图导出为 PNG…</translation>
    </message>
    <message>
        <source>Export the graph as SVG…</source>
        <translation>将图导出为 SVG…</translation>
    </message>
    <message>
        <source>Close the tab</source>
        <translation>关闭标签页</translation>
    </message>
    <message>
        <source>Ctrl+W</source>
        <translation>Ctrl+W</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation>Ctrl+Q</translation>
    </message>
    <message>
        <source>Ctrl+Z</source>
        <translation>Ctrl+Z</translation>
    </message>
    <message>
        <source>Ctrl+Shift+Z</source>
        <translation>Ctrl+Shift+Z</translation>
    </message>
    <message>
        <source>Add a step…	Tab</source>
        <translation>添加步骤…	Tab</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>F2</source>
        <translation>F2</translation>
    </message>
    <message>
        <source>Cut</source>
        <translation>剪切</translation>
    </message>
    <message>
        <source>Ctrl+X</source>
        <translation>Ctrl+X</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Ctrl+C</source>
        <translation>Ctrl+C</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Ctrl+V</source>
        <translation>Ctrl+V</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>创建副本</translation>
    </message>
    <message>
        <source>Ctrl+D</source>
        <translation>Ctrl+D</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Del</source>
        <translation>Del</translation>
    </message>
    <message>
        <source>Add a comment frame</source>
        <translation>添加注释框</translation>
    </message>
    <message>
        <source>Ctrl+G</source>
        <translation>Ctrl+G</translation>
    </message>
    <message>
        <source>Fold into a group</source>
        <translation>折叠为分组</translation>
    </message>
    <message>
        <source>Ctrl+K</source>
        <translation>Ctrl+K</translation>
    </message>
    <message>
        <source>Unfold the group</source>
        <translation>展开分组</translation>
    </message>
    <message>
        <source>Ctrl+Shift+K</source>
        <translation>Ctrl+Shift+K</translation>
    </message>
    <message>
        <source>Open the group	Enter</source>
        <translation>打开分组	Enter</translation>
    </message>
    <message>
        <source>Save as a component</source>
        <translation>保存为组件</translation>
    </message>
    <message>
        <source>Leave the group	Backspace</source>
        <translation>离开分组	Backspace</translation>
    </message>
    <message>
        <source>Remove a component…</source>
        <translation>移除组件…</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Ctrl+A</source>
        <translation>Ctrl+A</translation>
    </message>
    <message>
        <source>Select the next frame</source>
        <translation>选择下一个注释框</translation>
    </message>
    <message>
        <source>Ctrl+Shift+G</source>
        <translation>Ctrl+Shift+G</translation>
    </message>
    <message>
        <source>Find a step…</source>
        <translation>查找步骤…</translation>
    </message>
    <message>
        <source>Ctrl+F</source>
        <translation>Ctrl+F</translation>
    </message>
    <message>
        <source>Align left edges</source>
        <translation>左对齐</translation>
    </message>
    <message>
        <source>Ctrl+[</source>
        <translation>Ctrl+[</translation>
    </message>
    <message>
        <source>Align top edges</source>
        <translation>顶端对齐</translation>
    </message>
    <message>
        <source>Ctrl+]</source>
        <translation>Ctrl+]</translation>
    </message>
    <message>
        <source>Arrange automatically</source>
        <translation>自动排列</translation>
    </message>
    <message>
        <source>Ctrl+L</source>
        <translation>Ctrl+L</translation>
    </message>
    <message>
        <source>Zoom to fit</source>
        <translation>缩放以适合窗口</translation>
    </message>
    <message>
        <source>Ctrl+0</source>
        <translation>Ctrl+0</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Ctrl+=</source>
        <translation>Ctrl+=</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Ctrl+-</source>
        <translation>Ctrl+-</translation>
    </message>
    <message>
        <source>Minimap</source>
        <translation>缩略图</translation>
    </message>
    <message>
        <source>Snap to the grid</source>
        <translation>对齐到网格</translation>
    </message>
    <message>
        <source>Next pane</source>
        <translation>下一个窗格</translation>
    </message>
    <message>
        <source>F6</source>
        <translation>F6</translation>
    </message>
    <message>
        <source>Next problem</source>
        <translation>下一个问题</translation>
    </message>
    <message>
        <source>F8</source>
        <translation>F8</translation>
    </message>
    <message>
        <source>Show the step&apos;s next port</source>
        <translation>显示步骤的下一个端口</translation>
    </message>
    <message>
        <source>Ctrl+P</source>
        <translation>Ctrl+P</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Ctrl+R</source>
        <translation>Ctrl+R</translation>
    </message>
    <message>
        <source>Run with parameters…</source>
        <translation>带参数运行…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+R</source>
        <translation>Ctrl+Shift+R</translation>
    </message>
    <message>
        <source>Run up to this step</source>
        <translation>运行到此步骤</translation>
    </message>
    <message>
        <source>Ctrl+U</source>
        <translation>Ctrl+U</translation>
    </message>
    <message>
        <source>Force this step to run</source>
        <translation>强制运行此步骤</translation>
    </message>
    <message>
        <source>Ctrl+Shift+U</source>
        <translation>Ctrl+Shift+U</translation>
    </message>
    <message>
        <source>Show the step&apos;s log</source>
        <translation>显示步骤日志</translation>
    </message>
    <message>
        <source>Ctrl+J</source>
        <translation>Ctrl+J</translation>
    </message>
    <message>
        <source>Retry failed</source>
        <translation>重试失败的步骤</translation>
    </message>
    <message>
        <source>Ctrl+T</source>
        <translation>Ctrl+T</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Ctrl+.</source>
        <translation>Ctrl+.</translation>
    </message>
    <message>
        <source>Undo %1</source>
        <translation>撤销%1</translation>
    </message>
    <message>
        <source>Redo %1</source>
        <translation>重做%1</translation>
    </message>
    <message>
        <source>Palette</source>
        <translation>步骤面板</translation>
    </message>
    <message>
        <source>Alt+1</source>
        <translation>Alt+1</translation>
    </message>
    <message>
        <source>Dock</source>
        <translation>底部面板</translation>
    </message>
    <message>
        <source>Alt+2</source>
        <translation>Alt+2</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>检查器</translation>
    </message>
    <message>
        <source>Alt+3</source>
        <translation>Alt+3</translation>
    </message>
    <message>
        <source>Show the code</source>
        <translation>显示代码</translation>
    </message>
    <message>
        <source>Ctrl+E</source>
        <translation>Ctrl+E</translation>
    </message>
</context>
<context>
    <name>trainyard::EditorTab</name>
    <message>
        <source>Search steps</source>
        <translation>搜索步骤</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Go back to the file&apos;s parameters</source>
        <translation>恢复为文件中的参数</translation>
    </message>
    <message>
        <source>Retry failed</source>
        <translation>重试失败的步骤</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Add a step</source>
        <translation>添加步骤</translation>
    </message>
    <message>
        <source>Arrange automatically</source>
        <translation>自动排列</translation>
    </message>
    <message>
        <source>Zoom to fit</source>
        <translation>缩放以适合窗口</translation>
    </message>
    <message>
        <source>Run with parameters</source>
        <translation>带参数运行</translation>
    </message>
    <message>
        <source>The file was moved or deleted. Saving writes it again.</source>
        <translation>文件已被移动或删除。保存会重新写入它。</translation>
    </message>
    <message>
        <source>The file was changed by another program, and there are unsaved edits here.</source>
        <translation>文件已被其他程序更改，而这里还有未保存的编辑。</translation>
    </message>
    <message>
        <source>Load the file&apos;s version</source>
        <translation>加载文件中的版本</translation>
    </message>
    <message>
        <source>Keep my edits</source>
        <translation>保留我的编辑</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Problems (%1)</source>
        <translation>问题（%1）</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
    <message>
        <source>%1 · %2</source>
        <translation>%1 · %2</translation>
    </message>
    <message>
        <source>Cancelling</source>
        <translation>正在取消</translation>
    </message>
    <message>
        <source>Show the log</source>
        <translation>显示日志</translation>
    </message>
    <message>
        <source>Save the pipeline</source>
        <translation>保存流水线</translation>
    </message>
    <message>
        <source>Pipelines (*.yaml *.yml *.json)</source>
        <translation>流水线 (*.yaml *.yml *.json)</translation>
    </message>
    <message>
        <source>Export the graph</source>
        <translation>导出图</translation>
    </message>
    <message>
        <source>Pictures (*.%1)</source>
        <translation>图片 (*.%1)</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Show the code</source>
        <translation>显示代码</translation>
    </message>
    <message>
        <source>Show the line</source>
        <translation>显示该行</translation>
    </message>
</context>
<context>
    <name>trainyard::EndpointCards</name>
    <message>
        <source>%1 ms</source>
        <translation>%1 毫秒</translation>
    </message>
    <message>
        <source>%1 starting</source>
        <translation>%1 个启动中</translation>
    </message>
    <message>
        <source>%1, errors</source>
        <translation>%1，错误</translation>
    </message>
    <message>
        <source>%1, p50</source>
        <translation>%1，p50</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>seconds</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Percentiles are of the last minute, and totals since the engine started.</source>
        <translation>百分位数取最近一分钟，总数自引擎启动起累计。</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Traffic</source>
        <translation>流量</translation>
    </message>
    <message>
        <source>Replicas</source>
        <translation>副本</translation>
    </message>
    <message>
        <source>Per second</source>
        <translation>每秒</translation>
    </message>
    <message>
        <source>p50</source>
        <translation>p50</translation>
    </message>
    <message>
        <source>p95</source>
        <translation>p95</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>In the last two minutes.</source>
        <translation>最近两分钟。</translation>
    </message>
    <message>
        <source>per second</source>
        <translation>每秒</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>No request in the last two minutes.</source>
        <translation>最近两分钟没有请求。</translation>
    </message>
    <message>
        <source>From a request&apos;s arrival to its answer.</source>
        <translation>从请求到达到作出应答。</translation>
    </message>
    <message>
        <source>ms</source>
        <translation>毫秒</translation>
    </message>
    <message>
        <source>Not enough data</source>
        <translation>数据不足</translation>
    </message>
    <message>
        <source>No training data</source>
        <translation>无训练数据</translation>
    </message>
    <message>
        <source>Alert</source>
        <translation>告警</translation>
    </message>
    <message>
        <source>Quiet</source>
        <translation>平稳</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>实时</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>此前</translation>
    </message>
    <message>
        <source>No rows yet.</source>
        <translation>还没有数据行。</translation>
    </message>
    <message>
        <source>Shares of the rows.</source>
        <translation>各取值的行数占比。</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Unseen</source>
        <translation>未见过</translation>
    </message>
    <message>
        <source>Missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>Live scores and alerts</source>
        <translation>实时得分与告警</translation>
    </message>
    <message>
        <source>For live scores, give the true answers with: trainyard endpoints label</source>
        <translation>如需实时得分，请用此命令提供真实答案：trainyard endpoints label</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>Features, the most changed first</source>
        <translation>特征（变化最大的在前）</translation>
    </message>
    <message>
        <source>The requests of the last %1, against training (skew) and against those before (drift). An alert takes a significant distance above %2.</source>
        <translation>最近 %1 的请求，与训练数据对比（偏差），与此前的请求对比（漂移）。距离显著且大于 %2 才会告警。</translation>
    </message>
    <message>
        <source>Feature</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>Skew</source>
        <translation>偏差</translation>
    </message>
    <message>
        <source>Drift</source>
        <translation>漂移</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>As logged</source>
        <translation>日志记录</translation>
    </message>
    <message>
        <source>%1 changes %2 of %3 answers, and fails %4 of %5 requests</source>
        <translation>%1 改变了 %3 个应答中的 %2 个，%5 个请求中有 %4 个失败</translation>
    </message>
    <message>
        <source>The replay sends one request at a time, while the logged ones may have waited for others.</source>
        <translation>重放逐个发送请求，而日志中的请求可能曾排队等待。</translation>
    </message>
    <message>
        <source>What differs</source>
        <translation>有何不同</translation>
    </message>
    <message>
        <source>Nothing.</source>
        <translation>没有。</translation>
    </message>
    <message>
        <source>The first 100 of each kind.</source>
        <translation>每类的前 100 个。</translation>
    </message>
    <message>
        <source>Request</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Logged answer</source>
        <translation>日志中的应答</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>现在</translation>
    </message>
    <message>
        <source>Latency against throughput</source>
        <translation>延迟与吞吐量</translation>
    </message>
    <message>
        <source>The clients share the engine&apos;s machine with the endpoint.</source>
        <translation>客户端与端点共用引擎所在的机器。</translation>
    </message>
    <message>
        <source>requests per second</source>
        <translation>每秒请求数</translation>
    </message>
    <message>
        <source>Levels</source>
        <translation>级别</translation>
    </message>
    <message>
        <source>Clients</source>
        <translation>客户端</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>below %1</source>
        <translation>低于 %1</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>above %1</source>
        <translation>高于 %1</translation>
    </message>
    <message>
        <source>Live scores over time</source>
        <translation>线上得分随时间变化</translation>
    </message>
    <message>
        <source>A point for each window, up to the latest labelled request.</source>
        <translation>每个时间窗口一个点，截至最新的已标注请求。</translation>
    </message>
    <message>
        <source>days</source>
        <translation>天</translation>
    </message>
    <message>
        <source>hours</source>
        <translation>小时</translation>
    </message>
    <message>
        <source>%1 rows since %2</source>
        <translation>自 %2 起 %1 行</translation>
    </message>
    <message>
        <source>Token cache</source>
        <translation>词元缓存</translation>
    </message>
    <message>
        <source>ms to the first token</source>
        <translation>首个词元耗时（毫秒）</translation>
    </message>
    <message>
        <source>tokens per second</source>
        <translation>每秒词元数</translation>
    </message>
    <message>
        <source>Tokens a second against the time to the first token</source>
        <translation>每秒词元数与首个词元耗时</translation>
    </message>
    <message>
        <source>The tokens of all clients together, and the time to the first token.</source>
        <translation>所有客户端的词元总数，以及首个词元的耗时。</translation>
    </message>
    <message>
        <source>Skew and drift are measured only for a model whose fields are known.</source>
        <translation>仅对字段已知的模型测量偏差和漂移。</translation>
    </message>
</context>
<context>
    <name>trainyard::EndpointView</name>
    <message>
        <source>Views of the endpoint</source>
        <translation>端点的视图</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>实时</translation>
    </message>
    <message>
        <source>Try it</source>
        <translation>试用</translation>
    </message>
    <message>
        <source>Drift</source>
        <translation>漂移</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>Start the load test</source>
        <translation>开始负载测试</translation>
    </message>
    <message>
        <source>Sends the row of Try it from 1 to 32 clients, for six seconds in all.</source>
        <translation>用 1 至 32 个客户端发送“试用”中的那一行，共六秒。</translation>
    </message>
    <message>
        <source>Load test</source>
        <translation>负载测试</translation>
    </message>
    <message>
        <source>More about the endpoint</source>
        <translation>有关端点的更多操作</translation>
    </message>
    <message>
        <source>Version to give traffic</source>
        <translation>要分配流量的版本</translation>
    </message>
    <message>
        <source>Its share of the traffic</source>
        <translation>其流量占比</translation>
    </message>
    <message>
        <source>Apply the share</source>
        <translation>应用占比</translation>
    </message>
    <message>
        <source>Give it %1%</source>
        <translation>分配 %1%</translation>
    </message>
    <message>
        <source>Replaying…</source>
        <translation>正在重放…</translation>
    </message>
    <message>
        <source>Traffic</source>
        <translation>流量</translation>
    </message>
    <message>
        <source>Replay requests through it</source>
        <translation>用它重放请求</translation>
    </message>
    <message>
        <source>Copy the address</source>
        <translation>复制地址</translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation>设置…</translation>
    </message>
    <message>
        <source>Export for Kubernetes…</source>
        <translation>导出到 Kubernetes…</translation>
    </message>
    <message>
        <source>Delete this endpoint…</source>
        <translation>删除此端点…</translation>
    </message>
    <message>
        <source>Delete %1? It stops answering, and its logs go.</source>
        <translation>删除 %1？它将停止应答，日志也会被删除。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Reading the request log…</source>
        <translation>正在读取请求日志…</translation>
    </message>
    <message>
        <source>Before you promote</source>
        <translation>晋升之前</translation>
    </message>
    <message>
        <source>Choose a version above, and replay the logged requests through it. No client is affected.</source>
        <translation>在上方选择一个版本，用它重放日志中的请求。客户端不受影响。</translation>
    </message>
    <message>
        <source>Settings of %1</source>
        <translation>%1 的设置</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
    <message>
        <source>It did not work</source>
        <translation>未能完成</translation>
    </message>
    <message>
        <source>Rollout</source>
        <translation>发布</translation>
    </message>
    <message>
        <source>Shadow</source>
        <translation>影子</translation>
    </message>
    <message>
        <source>Chat</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Asks for 32 tokens at a time, from 1 to 32 clients.</source>
        <translation>由 1 到 32 个客户端每次请求 32 个词元。</translation>
    </message>
</context>
<context>
    <name>trainyard::EndpointsPage</name>
    <message>
        <source>An endpoint answers predictions over HTTP, from a version of a model or from whichever has an alias.</source>
        <translation>端点通过 HTTP 提供预测，使用模型的某个版本，或当前持有某个别名的版本。</translation>
    </message>
    <message>
        <source>Deploy a model</source>
        <translation>部署模型</translation>
    </message>
    <message>
        <source>List of endpoints</source>
        <translation>端点列表</translation>
    </message>
    <message>
        <source>Endpoints</source>
        <translation>端点</translation>
    </message>
    <message>
        <source>New endpoint</source>
        <translation>新建端点</translation>
    </message>
    <message>
        <source>Failing</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>Serving</source>
        <translation>服务中</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>启动中</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>端点</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Alert</source>
        <translation>告警</translation>
    </message>
    <message>
        <source>Rolling out</source>
        <translation>发布中</translation>
    </message>
</context>
<context>
    <name>trainyard::EngineLink</name>
    <message>
        <source>The engine was stopped.</source>
        <translation>引擎已停止。</translation>
    </message>
</context>
<context>
    <name>trainyard::EvaluationView</name>
    <message>
        <source>false positive rate</source>
        <translation>假阳性率</translation>
    </message>
    <message>
        <source>true positive rate</source>
        <translation>真阳性率</translation>
    </message>
    <message>
        <source>recall</source>
        <translation>召回率</translation>
    </message>
    <message>
        <source>precision</source>
        <translation>精确率</translation>
    </message>
    <message>
        <source>actual</source>
        <translation>实际值</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Confusion matrix</source>
        <translation>混淆矩阵</translation>
    </message>
    <message>
        <source>is %1</source>
        <translation>实际 %1</translation>
    </message>
    <message>
        <source>says %1</source>
        <translation>预测 %1</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>positive class</source>
        <translation>正类</translation>
    </message>
    <message>
        <source>Out of fold</source>
        <translation>折外</translation>
    </message>
    <message>
        <source>The mean and standard deviation of %1 folds. On all rows together: %2</source>
        <translation>%1 折的均值与标准差。全部行合计：%2</translation>
    </message>
    <message>
        <source>is %1, says %2: %3</source>
        <translation>实为 %1，预测 %2：%3</translation>
    </message>
</context>
<context>
    <name>trainyard::FieldEditor</name>
    <message>
        <source>required</source>
        <translation>必填</translation>
    </message>
    <message>
        <source>Pick columns (Alt+Down)</source>
        <translation>选择列 (Alt+Down)</translation>
    </message>
    <message>
        <source>Choose a file (Alt+Down)</source>
        <translation>选择文件 (Alt+Down)</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>default: %1</source>
        <translation>默认：%1</translation>
    </message>
    <message>
        <source>name: value</source>
        <translation>名称: 值</translation>
    </message>
    <message>
        <source>one to a line</source>
        <translation>每行一个</translation>
    </message>
    <message>
        <source>Use the parameter&apos;s value, %1, in its place (Alt+P)</source>
        <translation>改用参数的值 %1 (Alt+P)</translation>
    </message>
    <message>
        <source>Make this a pipeline parameter (Alt+P)</source>
        <translation>设为流水线参数 (Alt+P)</translation>
    </message>
    <message>
        <source>chosen by tuning</source>
        <translation>由调优决定</translation>
    </message>
    <message>
        <source>change %1</source>
        <translation>更改 %1</translation>
    </message>
    <message>
        <source>use a parameter&apos;s value</source>
        <translation>使用参数的值</translation>
    </message>
    <message>
        <source>make a parameter</source>
        <translation>创建参数</translation>
    </message>
    <message>
        <source>Choose a file</source>
        <translation>选择文件</translation>
    </message>
    <message>
        <source>Insert</source>
        <translation>插入</translation>
    </message>
    <message>
        <source>Pick</source>
        <translation>选取</translation>
    </message>
    <message>
        <source>Its name</source>
        <translation>列名</translation>
    </message>
</context>
<context>
    <name>trainyard::FileEditor</name>
    <message>
        <source>Cannot save %1: %2.</source>
        <translation>无法保存 %1：%2。</translation>
    </message>
    <message>
        <source>%1 was changed by another program, so your edits were saved as %2.</source>
        <translation>%1 已被其他程序修改，你的编辑已另存为 %2。</translation>
    </message>
</context>
<context>
    <name>trainyard::FindingList</name>
    <message>
        <source>What is wrong</source>
        <translation>存在的问题</translation>
    </message>
    <message>
        <source>Show the run</source>
        <translation>显示运行</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>trainyard::FiringList</name>
    <message>
        <source>Show the run</source>
        <translation>显示运行</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Drop</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Nothing has happened yet. Each event will be listed here with its run.</source>
        <translation>还没有事件。每个事件及其运行都会列在这里。</translation>
    </message>
    <message>
        <source>Trigger history</source>
        <translation>触发器历史</translation>
    </message>
    <message>
        <source>What became of the event</source>
        <translation>事件的结果</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>事件</translation>
    </message>
</context>
<context>
    <name>trainyard::FoldedForm</name>
    <message>
        <source>Search the fields</source>
        <translation>搜索字段</translation>
    </message>
    <message>
        <source>No field matches</source>
        <translation>没有匹配的字段</translation>
    </message>
</context>
<context>
    <name>trainyard::ForkDialog</name>
    <message>
        <source>Fork the run</source>
        <translation>分叉运行</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>A new run goes on from this checkpoint. An empty field keeps the value that is shown in grey.</source>
        <translation>新的运行从此检查点继续。留空的字段保持灰色显示的值。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>%1, saved %2</source>
        <translation>%1，保存于 %2</translation>
    </message>
    <message>
        <source>The newest, saved %1</source>
        <translation>最新的，保存于 %1</translation>
    </message>
    <message>
        <source>Start the fork</source>
        <translation>开始分叉</translation>
    </message>
</context>
<context>
    <name>trainyard::Formulas</name>
    <message>
        <source>Has a value</source>
        <translation>有值</translation>
    </message>
    <message>
        <source>Is</source>
        <translation>等于</translation>
    </message>
    <message>
        <source>Is not</source>
        <translation>不等于</translation>
    </message>
    <message>
        <source>Contains</source>
        <translation>包含</translation>
    </message>
    <message>
        <source>Is true</source>
        <translation>为真</translation>
    </message>
    <message>
        <source>Is false</source>
        <translation>为假</translation>
    </message>
    <message>
        <source>From</source>
        <translation>不早于</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>早于</translation>
    </message>
    <message>
        <source>At least</source>
        <translation>至少</translation>
    </message>
    <message>
        <source>Between</source>
        <translation>介于</translation>
    </message>
    <message>
        <source>Whether it is missing</source>
        <translation>是否缺失</translation>
    </message>
    <message>
        <source>Tidy its case and spaces</source>
        <translation>规整大小写和空格</translation>
    </message>
    <message>
        <source>Fill in missing values</source>
        <translation>填补缺失值</translation>
    </message>
    <message>
        <source>As a number</source>
        <translation>转为数字</translation>
    </message>
    <message>
        <source>Its length</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>Its year</source>
        <translation>年份</translation>
    </message>
    <message>
        <source>Its month</source>
        <translation>月份</translation>
    </message>
    <message>
        <source>Its weekday</source>
        <translation>星期</translation>
    </message>
    <message>
        <source>Its logarithm</source>
        <translation>对数</translation>
    </message>
    <message>
        <source>Keep within bounds</source>
        <translation>限制在范围内</translation>
    </message>
    <message>
        <source>Number of rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>Number of different values</source>
        <translation>不同值的个数</translation>
    </message>
    <message>
        <source>Least</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>Greatest</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>Sum</source>
        <translation>总和</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
</context>
<context>
    <name>trainyard::GanttView</name>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Took</source>
        <translation>用时</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>%1, attempt %2</source>
        <translation>%1，第 %2 次尝试</translation>
    </message>
</context>
<context>
    <name>trainyard::GpuGrid</name>
    <message>
        <source>GPUs</source>
        <translation>GPU</translation>
    </message>
</context>
<context>
    <name>trainyard::GpuTile</name>
    <message>
        <source>Lost</source>
        <translation>已丢失</translation>
    </message>
    <message>
        <source>Memory errors</source>
        <translation>显存错误</translation>
    </message>
    <message>
        <source>Throttled</source>
        <translation>已降频</translation>
    </message>
    <message>
        <source>Too hot</source>
        <translation>过热</translation>
    </message>
    <message>
        <source>Lagging</source>
        <translation>落后</translation>
    </message>
    <message>
        <source>unavailable</source>
        <translation>不可用</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>at its power limit</source>
        <translation>已达功率上限</translation>
    </message>
    <message>
        <source>by heat</source>
        <translation>因过热</translation>
    </message>
    <message>
        <source>by its hardware</source>
        <translation>因硬件</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>GPU %1 of %2</source>
        <translation>%2 的 GPU %1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>process %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>%1 of %2, process %3</source>
        <translation>%2 的 %1，进程 %3</translation>
    </message>
    <message>
        <source>Busy: %1</source>
        <translation>利用率：%1</translation>
    </message>
    <message>
        <source>Memory: %1</source>
        <translation>显存：%1</translation>
    </message>
    <message>
        <source>Power: %1</source>
        <translation>功率：%1</translation>
    </message>
    <message>
        <source>Temperature: %1</source>
        <translation>温度：%1</translation>
    </message>
    <message>
        <source>Clock: %1</source>
        <translation>时钟：%1</translation>
    </message>
    <message>
        <source>Throttling: %1</source>
        <translation>降频：%1</translation>
    </message>
    <message>
        <source>Memory errors: %1</source>
        <translation>显存错误：%1</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Held by %1</source>
        <translation>由 %1 占用</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
</context>
<context>
    <name>trainyard::GraphScene</name>
    <message>
        <source>of the group</source>
        <translation>属于分组</translation>
    </message>
    <message>
        <source>%1, tuned</source>
        <translation>%1，调优</translation>
    </message>
    <message>
        <source>1 step</source>
        <translation>1 个步骤</translation>
    </message>
    <message>
        <source>%1 steps</source>
        <translation>%1 个步骤</translation>
    </message>
    <message>
        <source>loop of %1</source>
        <translation>循环，%1</translation>
    </message>
    <message>
        <source>group of %1</source>
        <translation>分组，%1</translation>
    </message>
    <message>
        <source>if %1</source>
        <translation>如果 %1</translation>
    </message>
    <message>
        <source>runs even after a failure</source>
        <translation>失败后也会运行</translation>
    </message>
    <message>
        <source>new input</source>
        <translation>新输入</translation>
    </message>
    <message>
        <source>new output</source>
        <translation>新输出</translation>
    </message>
    <message>
        <source>%1 workers</source>
        <translation>%1 个工作进程</translation>
    </message>
    <message>
        <source>1 GPU</source>
        <translation>1 个 GPU</translation>
    </message>
    <message>
        <source>%1 GPUs</source>
        <translation>%1 个 GPU</translation>
    </message>
</context>
<context>
    <name>trainyard::GraphView</name>
    <message>
        <source>Pipeline graph</source>
        <translation>流水线图</translation>
    </message>
    <message>
        <source>Optional: %1</source>
        <translation>可选：%1</translation>
    </message>
    <message>
        <source>Type: %1</source>
        <translation>类型：%1</translation>
    </message>
    <message>
        <source>Minimap</source>
        <translation>缩略图</translation>
    </message>
</context>
<context>
    <name>trainyard::HealthView</name>
    <message>
        <source>Health</source>
        <translation>健康状况</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Stacks</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Nothing looks wrong.</source>
        <translation>未发现问题。</translation>
    </message>
    <message>
        <source>Nothing looks wrong apart from the alerts above.</source>
        <translation>除上面的警报外，未发现问题。</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>process %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>%1, rank %2</source>
        <translation>%1，进程 %2</translation>
    </message>
    <message>
        <source>The mean use and power, and the peak memory and temperature.</source>
        <translation>平均利用率和功率，以及显存和温度的峰值。</translation>
    </message>
    <message>
        <source>WHERE EACH SILENT RANK STANDS</source>
        <translation>各无输出进程所在的位置</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>位置</translation>
    </message>
</context>
<context>
    <name>trainyard::HelpMenu</name>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>F1</source>
        <translation>F1</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>键盘快捷键</translation>
    </message>
    <message>
        <source>Ctrl+/</source>
        <translation>Ctrl+/</translation>
    </message>
    <message>
        <source>About Trainyard</source>
        <translation>关于 Trainyard</translation>
    </message>
    <message>
        <source>Find on this page</source>
        <translation>在本页查找</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前进</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>按键</translation>
    </message>
    <message>
        <source>Select a step</source>
        <translation>选择步骤</translation>
    </message>
    <message>
        <source>Arrows</source>
        <translation>方向键</translation>
    </message>
    <message>
        <source>Select more steps</source>
        <translation>选择更多步骤</translation>
    </message>
    <message>
        <source>Shift+Arrows</source>
        <translation>Shift+方向键</translation>
    </message>
    <message>
        <source>Move the selection</source>
        <translation>移动所选内容</translation>
    </message>
    <message>
        <source>Alt+Arrows</source>
        <translation>Alt+方向键</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Ctrl+Arrows</source>
        <translation>Ctrl+方向键</translation>
    </message>
    <message>
        <source>Canvas</source>
        <translation>画布</translation>
    </message>
    <message>
        <source>Version %1, with Qt %2</source>
        <translation>版本 %1，使用 Qt %2</translation>
    </message>
    <message>
        <source>Workspace: %1</source>
        <translation>工作区：%1</translation>
    </message>
    <message>
        <source>Trainyard</source>
        <translation>Trainyard</translation>
    </message>
    <message>
        <source>Build a pipeline, watch it train, and keep the models that pass.</source>
        <translation>搭建流水线，观察训练，留下达标的模型。</translation>
    </message>
</context>
<context>
    <name>trainyard::HistogramText</name>
    <message>
        <source>from %1 to %2</source>
        <translation>从 %1 到 %2</translation>
    </message>
    <message>
        <source>, target %1</source>
        <translation>，目标列 %1</translation>
    </message>
</context>
<context>
    <name>trainyard::HistoryView</name>
    <message>
        <source>Which was</source>
        <translation>哪个版本是</translation>
    </message>
    <message>
        <source>on</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Show older entries</source>
        <translation>显示更早的记录</translation>
    </message>
    <message>
        <source>Show that run</source>
        <translation>显示该运行</translation>
    </message>
    <message>
        <source>Alias to look up</source>
        <translation>要查询的别名</translation>
    </message>
    <message>
        <source>Time to look up</source>
        <translation>要查询的时间</translation>
    </message>
    <message>
        <source>today, or YYYY-MM-DD HH:MM</source>
        <translation>today 或 YYYY-MM-DD HH:MM</translation>
    </message>
    <message>
        <source>Version at that time</source>
        <translation>当时的版本</translation>
    </message>
    <message>
        <source>Grounds</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>History of the model</source>
        <translation>模型的历史</translation>
    </message>
    <message>
        <source>Roll back %1</source>
        <translation>回滚 %1</translation>
    </message>
    <message>
        <source>No version</source>
        <translation>没有版本</translation>
    </message>
    <message>
        <source>%1 (now deleted), since %2</source>
        <translation>%1（已删除），自 %2 起</translation>
    </message>
    <message>
        <source>%1, since %2</source>
        <translation>%1，自 %2 起</translation>
    </message>
    <message>
        <source>No note or evidence is on record.</source>
        <translation>没有记录备注或依据。</translation>
    </message>
</context>
<context>
    <name>trainyard::HostPanel</name>
    <message>
        <source>No GPU</source>
        <translation>没有 GPU</translation>
    </message>
    <message>
        <source>%1 CPUs, busy: %2  ·  Memory: %3</source>
        <translation>%1 个 CPU，占用：%2  ·  内存：%3</translation>
    </message>
    <message>
        <source>No GPU. %1</source>
        <translation>没有 GPU。%1</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>Unavailable</source>
        <translation>不可用</translation>
    </message>
</context>
<context>
    <name>trainyard::Inspector</name>
    <message>
        <source>Inspector</source>
        <translation>检查器</translation>
    </message>
    <message>
        <source>Step name</source>
        <translation>步骤名称</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>This step is kept as it is written.</source>
        <translation>此步骤保持原样。</translation>
    </message>
    <message>
        <source>Drag a wire here, or write NAME: STEP.PORT.</source>
        <translation>把连线拖到这里，或写 NAME: STEP.PORT。</translation>
    </message>
    <message>
        <source>The files and folders that the program needs. It sees no others.</source>
        <translation>程序需要的文件和文件夹。它看不到其他文件。</translation>
    </message>
    <message>
        <source>Each with its type: %1.</source>
        <translation>各自注明类型：%1。</translation>
    </message>
    <message>
        <source>Environment variables.</source>
        <translation>环境变量。</translation>
    </message>
    <message>
        <source>VARIABLE: NAME, for a secret that was set with trainyard secrets set.</source>
        <translation>VARIABLE: NAME，引用以 trainyard secrets set 设置的密钥。</translation>
    </message>
    <message>
        <source>A container image to run in, or one of: %1.</source>
        <translation>运行所用的容器镜像，或以下之一：%1。</translation>
    </message>
    <message>
        <source>INPUTS</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Drag a wire to the step, or write NAME: STEP.PORT.</source>
        <translation>把连线拖到步骤上，或写 NAME: STEP.PORT。</translation>
    </message>
    <message>
        <source>COMPUTE</source>
        <translation>算力</translation>
    </message>
    <message>
        <source>In place of workers: primary, workers, servers and evaluator, each with its count.</source>
        <translation>代替 workers：primary、workers、servers 和 evaluator，各自注明数量。</translation>
    </message>
    <message>
        <source>FAILURES AND CACHING</source>
        <translation>失败与缓存</translation>
    </message>
    <message>
        <source>A list such as [1, 2], ${{ steps.STEP.PORT }} for a list that a step gives, or ${{ inputs.PORT }} for a list of files. Its steps see ${{ item }}.</source>
        <translation>列表如 [1, 2]；${{ steps.STEP.PORT }} 表示某步骤给出的列表；${{ inputs.PORT }} 表示文件列表。其中的步骤可使用 ${{ item }}。</translation>
    </message>
    <message>
        <source>Values that its steps see as ${{ params.NAME }}.</source>
        <translation>其中的步骤可通过 ${{ params.NAME }} 使用的值。</translation>
    </message>
    <message>
        <source>WHEN IT RUNS</source>
        <translation>运行条件</translation>
    </message>
    <message>
        <source>Skipped unless this holds, as in steps.count.rows &gt; 100 &amp;&amp; params.mode == &apos;full&apos;.</source>
        <translation>条件不成立则跳过，例如 steps.count.rows &gt; 100 &amp;&amp; params.mode == &apos;full&apos;。</translation>
    </message>
    <message>
        <source>Steps to wait for, besides those that feed it.</source>
        <translation>除提供输入的步骤外，还要等待的步骤。</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>流水线</translation>
    </message>
    <message>
        <source>Select a step to edit it.</source>
        <translation>选择一个步骤进行编辑。</translation>
    </message>
    <message>
        <source>What its runs are listed under.</source>
        <translation>其运行在列表中显示的名称。</translation>
    </message>
    <message>
        <source>PARAMETERS</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>New parameter</source>
        <translation>新参数</translation>
    </message>
    <message>
        <source>add a parameter</source>
        <translation>添加参数</translation>
    </message>
    <message>
        <source>A step uses one as ${{ params.NAME }}, and each run can give it another value. Empty one to remove it.</source>
        <translation>步骤以 ${{ params.NAME }} 使用参数，每次运行可赋不同的值。清空即可删除。</translation>
    </message>
    <message>
        <source>TUNING</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>change the tuning</source>
        <translation>更改调优</translation>
    </message>
    <message>
        <source>Python packages, one on each line, or a requirements.txt, pyproject.toml or uv.lock.</source>
        <translation>Python 软件包，每行一个；或一个 requirements.txt、pyproject.toml 或 uv.lock。</translation>
    </message>
    <message>
        <source>The command line. ${{ inputs.NAME }} and ${{ outputs.NAME }} give paths.</source>
        <translation>命令行。${{ inputs.NAME }} 和 ${{ outputs.NAME }} 给出路径。</translation>
    </message>
    <message>
        <source>MORE OPTIONS</source>
        <translation>更多选项</translation>
    </message>
    <message>
        <source>Open the code</source>
        <translation>打开代码</translation>
    </message>
</context>
<context>
    <name>trainyard::Language</name>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
</context>
<context>
    <name>trainyard::Leaderboard</name>
    <message>
        <source>Leaderboard</source>
        <translation>排行榜</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Loss out of fold</source>
        <translation>折外损失</translation>
    </message>
    <message>
        <source>Weight in the ensemble</source>
        <translation>在集成中的权重</translation>
    </message>
    <message>
        <source>The log loss, or for a quantity the root mean squared error. Lower is better.</source>
        <translation>对数损失；数值目标则为均方根误差。越低越好。</translation>
    </message>
    <message>
        <source>Each model appears here as soon as it is trained.</source>
        <translation>每个模型训练完成后即显示在这里。</translation>
    </message>
    <message>
        <source>Ensemble</source>
        <translation>集成</translation>
    </message>
    <message>
        <source>not used</source>
        <translation>未使用</translation>
    </message>
</context>
<context>
    <name>trainyard::LineageCanvas</name>
    <message>
        <source>data %1</source>
        <translation>数据 %1</translation>
    </message>
    <message>
        <source>code %1</source>
        <translation>代码 %1</translation>
    </message>
    <message>
        <source>run %1</source>
        <translation>运行 %1</translation>
    </message>
    <message>
        <source>version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Click for every model that came from it.</source>
        <translation>点击查看由它生成的所有模型。</translation>
    </message>
    <message>
        <source>Click to show the run.</source>
        <translation>点击查看运行。</translation>
    </message>
    <message>
        <source>Lineage graph</source>
        <translation>血缘图</translation>
    </message>
    <message>
        <source>registered folder</source>
        <translation>注册的文件夹</translation>
    </message>
    <message>
        <source>imported archive</source>
        <translation>导入的归档</translation>
    </message>
</context>
<context>
    <name>trainyard::LineageView</name>
    <message>
        <source>Back to the version</source>
        <translation>返回版本</translation>
    </message>
    <message>
        <source>List them</source>
        <translation>列出它们</translation>
    </message>
    <message>
        <source>About the graph</source>
        <translation>关于此图</translation>
    </message>
    <message>
        <source>Click a file for every model that came from it.</source>
        <translation>点击文件可查看由它生成的所有模型。</translation>
    </message>
    <message>
        <source>No registered model came from this content of %1.</source>
        <translation>没有已注册的模型来自 %1 的这份内容。</translation>
    </message>
    <message>
        <source>One version came from %1.</source>
        <translation>有一个版本来自 %1。</translation>
    </message>
    <message>
        <source>%L1 versions came from %2.</source>
        <translation>有 %L1 个版本来自 %2。</translation>
    </message>
    <message>
        <source>Dashed: only for the evaluation.</source>
        <translation>虚线：仅用于评估。</translation>
    </message>
</context>
<context>
    <name>trainyard::LiveChart</name>
    <message>
        <source>Chart menu</source>
        <translation>图表菜单</translation>
    </message>
    <message>
        <source>No reading falls on these steps. Try the time axis.</source>
        <translation>这些步上没有读数。请试试时间轴。</translation>
    </message>
    <message>
        <source>No points here.</source>
        <translation>这里没有数据点。</translation>
    </message>
    <message>
        <source>Show only this chart</source>
        <translation>只显示此图表</translation>
    </message>
    <message>
        <source>Reset the zoom</source>
        <translation>重置缩放</translation>
    </message>
    <message>
        <source>Export as %1…</source>
        <translation>导出为 %1…</translation>
    </message>
</context>
<context>
    <name>trainyard::LivePreviews</name>
    <message>
        <source>Connect a table to list its columns</source>
        <translation>连接表格以列出其各列</translation>
    </message>
    <message>
        <source>Run up to %1 to list its columns</source>
        <translation>运行到 %1 以列出其各列</translation>
    </message>
    <message>
        <source>Reading the columns…</source>
        <translation>正在读取各列…</translation>
    </message>
    <message>
        <source>%1 needs attention first.</source>
        <translation>请先处理 %1。</translation>
    </message>
    <message>
        <source>%1 has not been made yet.</source>
        <translation>%1 尚未生成。</translation>
    </message>
    <message>
        <source>%1 is read only by a run.</source>
        <translation>%1 只在运行时读取。</translation>
    </message>
</context>
<context>
    <name>trainyard::LogLines</name>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
</context>
<context>
    <name>trainyard::LogView</name>
    <message>
        <source>rank</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Attempt and rank</source>
        <translation>尝试与进程</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配</translation>
    </message>
    <message>
        <source>This run was not started by Trainyard, so its output is not here.</source>
        <translation>此运行不是由 Trainyard 启动的，因此这里没有它的输出。</translation>
    </message>
    <message>
        <source>%1 has not run yet.</source>
        <translation>%1 尚未运行。</translation>
    </message>
    <message>
        <source>No step has run yet.</source>
        <translation>还没有步骤运行过。</translation>
    </message>
    <message>
        <source>Select a step to see its log.</source>
        <translation>选择一个步骤以查看其日志。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1 — %2</source>
        <translation>%1 — %2</translation>
    </message>
    <message>
        <source>Attempt %1, %2 %3</source>
        <translation>第 %1 次尝试，%2 %3</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>无匹配</translation>
    </message>
    <message>
        <source>%L1 of %L2</source>
        <translation>%L1 / %L2</translation>
    </message>
    <message>
        <source>Copied the first %L1 lines</source>
        <translation>已复制前 %L1 行</translation>
    </message>
    <message>
        <source>Search the log</source>
        <translation>搜索日志</translation>
    </message>
    <message>
        <source>Follow</source>
        <translation>跟随</translation>
    </message>
</context>
<context>
    <name>trainyard::MainWindow</name>
    <message>
        <source>Switch between light and dark</source>
        <translation>切换浅色与深色</translation>
    </message>
    <message>
        <source>Ctrl+Shift+L</source>
        <translation>Ctrl+Shift+L</translation>
    </message>
    <message>
        <source>Pipelines</source>
        <translation>流水线</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Endpoints</source>
        <translation>端点</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>算力</translation>
    </message>
    <message>
        <source>Triggers</source>
        <translation>触发器</translation>
    </message>
    <message>
        <source>Start the engine</source>
        <translation>启动引擎</translation>
    </message>
    <message>
        <source>Trainyard</source>
        <translation>Trainyard</translation>
    </message>
    <message>
        <source>%1 — Trainyard</source>
        <translation>%1 — Trainyard</translation>
    </message>
    <message>
        <source>Choose a project</source>
        <translation>选择项目</translation>
    </message>
    <message>
        <source>Ctrl+Shift+J</source>
        <translation>Ctrl+Shift+J</translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation>设置…</translation>
    </message>
    <message>
        <source>Ctrl+,</source>
        <translation>Ctrl+,</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
</context>
<context>
    <name>trainyard::ManualView</name>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>The manual is not installed. It belongs in %1.</source>
        <translation>手册未安装，它应位于 %1。</translation>
    </message>
</context>
<context>
    <name>trainyard::MediaPanel</name>
    <message>
        <source>Logged items</source>
        <translation>记录的条目</translation>
    </message>
    <message>
        <source>Logged text</source>
        <translation>记录的文本</translation>
    </message>
    <message>
        <source>Nothing was logged up to this step.</source>
        <translation>到这一步为止没有任何记录。</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>the last %1 of %2</source>
        <translation>共 %2 项中的最后 %1 项</translation>
    </message>
    <message>
        <source>This cannot be shown. %1</source>
        <translation>无法显示。%1</translation>
    </message>
    <message>
        <source>%1 of %2 rows</source>
        <translation>%2 行中的 %1 行</translation>
    </message>
    <message>
        <source>Logged table</source>
        <translation>记录的表格</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>No preview</source>
        <translation>无预览</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>Logged histogram</source>
        <translation>记录的直方图</translation>
    </message>
    <message>
        <source>No program opens it. Save it instead.</source>
        <translation>没有程序能打开它。请改为保存。</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
</context>
<context>
    <name>trainyard::MediaView</name>
    <message>
        <source>Logged media</source>
        <translation>记录的媒体</translation>
    </message>
    <message>
        <source>Training step</source>
        <translation>训练步</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>There is nothing here yet. The images, audio, text, tables and histograms that a script logs with W&amp;B, TensorBoard or MLflow appear here.</source>
        <translation>这里还没有内容。脚本用 W&amp;B、TensorBoard 或 MLflow 记录的图像、音频、文本、表格和直方图会显示在这里。</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Audio</source>
        <translation>音频</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Filter to see the rest.</source>
        <translation>筛选以查看其余内容。</translation>
    </message>
    <message>
        <source>The first %1 of %2</source>
        <translation>共 %2 项中的前 %1 项</translation>
    </message>
    <message>
        <source>Filter media</source>
        <translation>筛选媒体</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>种类</translation>
    </message>
</context>
<context>
    <name>trainyard::MetricTrend</name>
    <message>
        <source>Metric across versions</source>
        <translation>各版本的指标</translation>
    </message>
    <message>
        <source>Chart across versions</source>
        <translation>各版本的图表</translation>
    </message>
    <message>
        <source>by version of %1</source>
        <translation>按 %1 的版本</translation>
    </message>
    <message>
        <source>× other test rows, not comparable</source>
        <translation>× 测试行不同，不可比较</translation>
    </message>
</context>
<context>
    <name>trainyard::MistakesPage</name>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>Choose a cell to see its rows.</source>
        <translation>选择一个单元格以查看其中的行。</translation>
    </message>
    <message>
        <source>is %1, and %2 says %3</source>
        <translation>实际为 %1，%2 预测为 %3</translation>
    </message>
</context>
<context>
    <name>trainyard::ModelsPage</name>
    <message>
        <source>Registered models</source>
        <translation>已注册的模型</translation>
    </message>
    <message>
        <source>The registry is empty. A pipeline that ends in a model.register step adds its model here. The menu above takes a folder or an archive.</source>
        <translation>注册表是空的。以 model.register 步骤结束的流水线会把模型加到这里。也可通过上方菜单添加文件夹或归档。</translation>
    </message>
    <message>
        <source>Go to Pipelines</source>
        <translation>前往流水线</translation>
    </message>
    <message>
        <source>Search the versions</source>
        <translation>搜索版本</translation>
    </message>
    <message>
        <source>Count of versions</source>
        <translation>版本数</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Select 2 to %1 versions with Ctrl or Shift.</source>
        <translation>按住 Ctrl 或 Shift 选择 2 至 %1 个版本。</translation>
    </message>
    <message>
        <source>More for the registry</source>
        <translation>有关注册表的更多操作</translation>
    </message>
    <message>
        <source>More for this model</source>
        <translation>有关此模型的更多操作</translation>
    </message>
    <message>
        <source>All models</source>
        <translation>所有模型</translation>
    </message>
    <message>
        <source>1 version</source>
        <translation>1 个版本</translation>
    </message>
    <message>
        <source>%L1 versions</source>
        <translation>%L1 个版本</translation>
    </message>
    <message>
        <source>No version has been registered yet. A model&apos;s history shows what gates have refused.</source>
        <translation>还没有注册任何版本。模型的历史会显示被门禁拒绝的记录。</translation>
    </message>
    <message>
        <source>No version matches.</source>
        <translation>没有匹配的版本。</translation>
    </message>
    <message>
        <source>Clear the search</source>
        <translation>清除搜索</translation>
    </message>
    <message>
        <source>Search: churn  label:team=growth  roc_auc&gt;0.9</source>
        <translation>搜索：churn  label:team=growth  roc_auc&gt;0.9</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>No run of this project has registered a model.</source>
        <translation>此项目的运行尚未注册任何模型。</translation>
    </message>
    <message>
        <source>Show all projects</source>
        <translation>显示所有项目</translation>
    </message>
    <message>
        <source>Compare with its base</source>
        <translation>与其基础模型比较</translation>
    </message>
    <message>
        <source>Score a file…</source>
        <translation>为文件评分…</translation>
    </message>
    <message>
        <source>Inspect</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Importance, calibration, threshold, worst slices, and why it predicts what it does</source>
        <translation>重要性、校准、阈值、最差的切片，以及预测的原因</translation>
    </message>
    <message>
        <source>Listed model</source>
        <translation>列表中的模型</translation>
    </message>
    <message>
        <source>Selected: %1</source>
        <translation>已选：%1</translation>
    </message>
</context>
<context>
    <name>trainyard::MomentPanel</name>
    <message>
        <source>Rows of the batch</source>
        <translation>批次中的行</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Behind the point</source>
        <translation>数据点的背后</translation>
    </message>
    <message>
        <source>Close the log</source>
        <translation>关闭日志</translation>
    </message>
    <message>
        <source>Log at %1</source>
        <translation>%1 时的日志</translation>
    </message>
    <message>
        <source>Log at step %1, %2</source>
        <translation>第 %1 步的日志，%2</translation>
    </message>
    <message>
        <source>Rows of batch %1</source>
        <translation>批次 %1 的行</translation>
    </message>
    <message>
        <source>Finding the rows…</source>
        <translation>正在查找行…</translation>
    </message>
    <message>
        <source>Fork from before here</source>
        <translation>从此处之前分叉</translation>
    </message>
    <message>
        <source>%1 has no checkpoint from before this point.</source>
        <translation>%1 在此点之前没有检查点。</translation>
    </message>
</context>
<context>
    <name>trainyard::NodeText</name>
    <message>
        <source>%1 of %2 iterations</source>
        <translation>%1 / %2 次迭代</translation>
    </message>
    <message>
        <source>%1, %2 failed</source>
        <translation>%1，%2 个失败</translation>
    </message>
    <message>
        <source>%1 of %2 trials</source>
        <translation>%1 / %2 次试验</translation>
    </message>
    <message>
        <source>%1, best %2</source>
        <translation>%1，最佳 %2</translation>
    </message>
    <message>
        <source>%1 rows</source>
        <translation>%1 行</translation>
    </message>
    <message>
        <source>%1 / %2 / %3 rows</source>
        <translation>%1 / %2 / %3 行</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>剩余 %1</translation>
    </message>
    <message>
        <source>Will be skipped</source>
        <translation>将跳过</translation>
    </message>
    <message>
        <source>took %1</source>
        <translation>用时 %1</translation>
    </message>
    <message>
        <source>Will run</source>
        <translation>将运行</translation>
    </message>
    <message>
        <source>Needs attention</source>
        <translation>需要处理</translation>
    </message>
    <message>
        <source>same as in run %1</source>
        <translation>与运行 %1 相同</translation>
    </message>
</context>
<context>
    <name>trainyard::NoticesDialog</name>
    <message>
        <source>Notices</source>
        <translation>通知</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>渠道</translation>
    </message>
    <message>
        <source>Latest notices</source>
        <translation>最新通知</translation>
    </message>
    <message>
        <source>Channel&apos;s name</source>
        <translation>渠道名称</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Webhook or command</source>
        <translation>Webhook 或命令</translation>
    </message>
    <message>
        <source>A webhook in Slack&apos;s format, or a command</source>
        <translation>Slack 格式的 Webhook，或一条命令</translation>
    </message>
    <message>
        <source>Failed runs, refused models, drift and the ends of rollouts are sent to each channel, also while this window is closed.</source>
        <translation>失败的运行、被拒的模型、漂移和发布结果会发送到每个渠道，窗口关闭时也一样。</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Send a test</source>
        <translation>发送测试</translation>
    </message>
    <message>
        <source>Delivered.</source>
        <translation>已送达。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Give a name, and a webhook or a command.</source>
        <translation>请填写名称，以及 Webhook 或命令。</translation>
    </message>
    <message>
        <source>a webhook</source>
        <translation>Webhook</translation>
    </message>
    <message>
        <source>Channel</source>
        <translation>渠道</translation>
    </message>
    <message>
        <source>Through</source>
        <translation>方式</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>When</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Notice</source>
        <translation>通知</translation>
    </message>
</context>
<context>
    <name>trainyard::Notifier</name>
    <message>
        <source>The trigger %1 needs a look</source>
        <translation>触发器 %1 需要查看</translation>
    </message>
    <message>
        <source>%1 needs a look</source>
        <translation>%1 需要查看</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>It took %1.</source>
        <translation>用时 %1。</translation>
    </message>
</context>
<context>
    <name>trainyard::OutputOffers</name>
    <message>
        <source>FILES THAT IT WROTE</source>
        <translation>它写出的文件</translation>
    </message>
    <message>
        <source>Add as output</source>
        <translation>添加为输出</translation>
    </message>
    <message>
        <source>Add %1 as an output</source>
        <translation>将 %1 添加为输出</translation>
    </message>
    <message>
        <source>Register</source>
        <translation>注册</translation>
    </message>
    <message>
        <source>Register %1</source>
        <translation>注册 %1</translation>
    </message>
    <message>
        <source>add an output</source>
        <translation>添加输出</translation>
    </message>
</context>
<context>
    <name>trainyard::PanelContent</name>
    <message>
        <source>No run has %1. To divide, put spaces around the slash.</source>
        <translation>没有运行含有 %1。若要相除，请在斜杠两侧加空格。</translation>
    </message>
    <message>
        <source>No run has %1.</source>
        <translation>没有运行含有 %1。</translation>
    </message>
    <message>
        <source>No points here.</source>
        <translation>这里没有数据点。</translation>
    </message>
    <message>
        <source>%1 of %2 runs have these values</source>
        <translation>%2 个运行中有 %1 个含有这些值</translation>
    </message>
</context>
<context>
    <name>trainyard::PanelForm</name>
    <message>
        <source>Lines</source>
        <translation>折线图</translation>
    </message>
    <message>
        <source>Scatter plot</source>
        <translation>散点图</translation>
    </message>
    <message>
        <source>Parallel coordinates</source>
        <translation>平行坐标</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Insert a metric or parameter</source>
        <translation>插入指标或参数</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>种类</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>平滑</translation>
    </message>
    <message>
        <source>A curve on each line, such as val/loss - train/loss, or exp(loss).</source>
        <translation>每行一条曲线，例如 val/loss - train/loss 或 exp(loss)。</translation>
    </message>
    <message>
        <source>Two lines, x and y, such as param:lr and best:val_loss.</source>
        <translation>两行，分别为 x 和 y，例如 param:lr 和 best:val_loss。</translation>
    </message>
    <message>
        <source>An axis on each line, such as param:lr or best:val_loss.</source>
        <translation>每行一个坐标轴，例如 param:lr 或 best:val_loss。</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>对数刻度</translation>
    </message>
    <message>
        <source>Take a whole row</source>
        <translation>占据整行</translation>
    </message>
    <message>
        <source>Panel</source>
        <translation>面板</translation>
    </message>
    <message>
        <source>The board&apos;s name</source>
        <translation>看板名称</translation>
    </message>
    <message>
        <source>New board</source>
        <translation>新建看板</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>创建</translation>
    </message>
</context>
<context>
    <name>trainyard::PanelGrid</name>
    <message>
        <source>Panels</source>
        <translation>面板</translation>
    </message>
</context>
<context>
    <name>trainyard::PanelView</name>
    <message>
        <source>Panel menu</source>
        <translation>面板菜单</translation>
    </message>
    <message>
        <source>Left and Right choose a run, and Return opens it.</source>
        <translation>用左右方向键选择运行，按回车键打开。</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
</context>
<context>
    <name>trainyard::ParallelCoordinates</name>
    <message>
        <source>Parallel coordinates</source>
        <translation>平行坐标</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>finished</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>selected</source>
        <translation>已选</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最佳</translation>
    </message>
</context>
<context>
    <name>trainyard::ParameterDialog</name>
    <message>
        <source>Run with parameters</source>
        <translation>带参数运行</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>This pipeline has no parameters. The button beside a field in the inspector makes one.</source>
        <translation>此流水线没有参数。检查器中字段旁的按钮可创建参数。</translation>
    </message>
    <message>
        <source>An empty field keeps the file&apos;s value. The file is not changed.</source>
        <translation>留空的字段沿用文件中的值。文件不会被更改。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>The present run goes on beside the new one, and stays under Runs.</source>
        <translation>当前运行将与新运行同时继续，并保留在“运行”页中。</translation>
    </message>
</context>
<context>
    <name>trainyard::ParameterRows</name>
    <message>
        <source>The pipeline has no parameters.</source>
        <translation>流水线没有参数。</translation>
    </message>
    <message>
        <source>The pipeline&apos;s parameters appear once it is chosen.</source>
        <translation>选定流水线后会显示其参数。</translation>
    </message>
    <message>
        <source>Value of %1</source>
        <translation>%1 的值</translation>
    </message>
    <message>
        <source>Origin of %1</source>
        <translation>%1 的来源</translation>
    </message>
    <message>
        <source>A fixed value</source>
        <translation>固定值</translation>
    </message>
    <message>
        <source>The event&apos;s %1</source>
        <translation>事件的 %1</translation>
    </message>
    <message>
        <source>From the call&apos;s body</source>
        <translation>来自调用的请求体</translation>
    </message>
    <message>
        <source>Needed in every call</source>
        <translation>每次调用都必须提供</translation>
    </message>
    <message>
        <source>Set by each event</source>
        <translation>由每个事件设置</translation>
    </message>
</context>
<context>
    <name>trainyard::PipelineDocument</name>
    <message>
        <source>Untitled</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>%1 •</source>
        <translation>%1 •</translation>
    </message>
    <message>
        <source>This file belongs to another system, so it is shown and run, but not changed.</source>
        <translation>此文件属于其他系统，因此只显示和运行，不作更改。</translation>
    </message>
    <message>
        <source>move the paths</source>
        <translation>调整路径</translation>
    </message>
    <message>
        <source>Cannot save %1: %2.</source>
        <translation>无法保存 %1：%2。</translation>
    </message>
    <message>
        <source>reload from disk</source>
        <translation>从磁盘重新加载</translation>
    </message>
    <message>
        <source>add what the script needs</source>
        <translation>添加脚本所需内容</translation>
    </message>
</context>
<context>
    <name>trainyard::PipelinesPage</name>
    <message>
        <source>Welcome</source>
        <translation>欢迎</translation>
    </message>
    <message>
        <source>restore unsaved edits</source>
        <translation>恢复未保存的编辑</translation>
    </message>
    <message>
        <source>Your unsaved edits were restored.</source>
        <translation>已恢复未保存的编辑。</translation>
    </message>
    <message>
        <source>Open a pipeline</source>
        <translation>打开流水线</translation>
    </message>
    <message>
        <source>Pipelines (*.yaml *.yml *.json)</source>
        <translation>流水线 (*.yaml *.yml *.json)</translation>
    </message>
    <message>
        <source>Close the pipeline</source>
        <translation>关闭流水线</translation>
    </message>
    <message>
        <source>Save the changes to %1?</source>
        <translation>保存对 %1 的更改？</translation>
    </message>
    <message>
        <source>The trigger %1 now starts this pipeline for each new file.</source>
        <translation>触发器 %1 现在会为每个新文件启动此流水线。</translation>
    </message>
    <message>
        <source>show what ran</source>
        <translation>显示实际运行的内容</translation>
    </message>
    <message>
        <source>This is the pipeline as run %1 ran it.</source>
        <translation>这是运行 %1 当时所执行的流水线。</translation>
    </message>
    <message>
        <source>The file is different now, and saving this would replace it.</source>
        <translation>文件现已不同，保存将会替换它。</translation>
    </message>
    <message>
        <source>Open today&apos;s file</source>
        <translation>打开当前文件</translation>
    </message>
    <message>
        <source>fill in the template</source>
        <translation>填写模板</translation>
    </message>
</context>
<context>
    <name>trainyard::ProblemList</name>
    <message>
        <source>No problems.</source>
        <translation>没有问题。</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Show this line</source>
        <translation>显示此行</translation>
    </message>
</context>
<context>
    <name>trainyard::ProfileRow</name>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>Distribution</source>
        <translation>分布</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Profiles of the columns</source>
        <translation>各列的概况</translation>
    </message>
</context>
<context>
    <name>trainyard::ProfileView</name>
    <message>
        <source>Traces</source>
        <translation>跟踪记录</translation>
    </message>
    <message>
        <source>Costliest kernels</source>
        <translation>最耗时的内核</translation>
    </message>
    <message>
        <source>Reading the traces…</source>
        <translation>正在读取跟踪记录…</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>The figures are the GPU&apos;s.</source>
        <translation>这些是 GPU 的数据。</translation>
    </message>
    <message>
        <source>The figures are the CPU&apos;s.</source>
        <translation>这些是 CPU 的数据。</translation>
    </message>
    <message>
        <source>Scroll to zoom, and drag to pan.</source>
        <translation>滚动以缩放，拖动以平移。</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Compute time</source>
        <translation>计算时间</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>跟踪记录</translation>
    </message>
    <message>
        <source>Own time</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
</context>
<context>
    <name>trainyard::ProjectPicker</name>
    <message>
        <source>Shown project</source>
        <translation>显示的项目</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>All projects</source>
        <translation>所有项目</translation>
    </message>
</context>
<context>
    <name>trainyard::PromoteDialog</name>
    <message>
        <source>Promote</source>
        <translation>晋升</translation>
    </message>
    <message>
        <source>Promote anyway</source>
        <translation>仍然晋升</translation>
    </message>
    <message>
        <source>Promote %1</source>
        <translation>晋升 %1</translation>
    </message>
    <message>
        <source>Alias to move</source>
        <translation>要移动的别名</translation>
    </message>
    <message>
        <source>Note for the history</source>
        <translation>写入历史的备注</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>可选</translation>
    </message>
    <message>
        <source>Where the alias is</source>
        <translation>别名的位置</translation>
    </message>
    <message>
        <source>Move the alias</source>
        <translation>移动别名</translation>
    </message>
    <message>
        <source>Alias</source>
        <translation>别名</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>The history keeps the note and this verdict with the move.</source>
        <translation>历史会随此次移动保存备注和这一结论。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>No version is %1 yet.</source>
        <translation>还没有版本是 %1。</translation>
    </message>
    <message>
        <source>%1 is %2 already.</source>
        <translation>%1 已经是 %2。</translation>
    </message>
    <message>
        <source>It moves from %1.</source>
        <translation>它将从 %1 移走。</translation>
    </message>
    <message>
        <source>This verdict is against %1. It does not say whether %2 is beaten.</source>
        <translation>此结论是与 %1 对比得出的，不能说明是否胜过 %2。</translation>
    </message>
    <message>
        <source>%1@%2 is now %3. The history has the verdict, and can roll the move back.</source>
        <translation>%1@%2 现在是 %3。历史中存有结论，并可回滚此次移动。</translation>
    </message>
</context>
<context>
    <name>trainyard::QueueList</name>
    <message>
        <source>%1 workers</source>
        <translation>%1 个工作进程</translation>
    </message>
    <message>
        <source>1 worker</source>
        <translation>1 个工作进程</translation>
    </message>
    <message>
        <source>on %1</source>
        <translation>在 %1 上</translation>
    </message>
    <message>
        <source>%1 GPUs</source>
        <translation>%1 个 GPU</translation>
    </message>
    <message>
        <source>GPU %1 of %2</source>
        <translation>%2 的 GPU %1</translation>
    </message>
    <message>
        <source>since %1</source>
        <translation>自 %1 起</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>QUEUE</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Further steps that wait: %1</source>
        <translation>其他等待中的步骤：%1</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Waits for, or holds</source>
        <translation>等待或占用</translation>
    </message>
</context>
<context>
    <name>trainyard::RankTimeline</name>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>Waiting for data</source>
        <translation>等待数据</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Waiting for others</source>
        <translation>等待其他进程</translation>
    </message>
    <message>
        <source>%1, rank %2</source>
        <translation>%1，进程 %2</translation>
    </message>
    <message>
        <source>Verdict on the workers</source>
        <translation>对工作进程的判断</translation>
    </message>
    <message>
        <source>WORKERS</source>
        <translation>工作进程</translation>
    </message>
    <message>
        <source>%1: rank %2 is the straggler, and the others wait for it. It spends %3 of its time computing and %4 waiting for data.</source>
        <translation>%1：进程 %2 最慢，其他进程都在等它。它有 %3 的时间在计算，%4 在等待数据。</translation>
    </message>
    <message>
        <source>%1: no worker holds the others up.</source>
        <translation>%1：没有工作进程拖慢其他进程。</translation>
    </message>
    <message>
        <source>A worker sends %1 a step; in a ring all-reduce it would send %2.</source>
        <translation>每个工作进程每步发送 %1；若用环形 all-reduce 则发送 %2。</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>工作进程</translation>
    </message>
</context>
<context>
    <name>trainyard::ReadingPreview</name>
    <message>
        <source>Columns as they are read</source>
        <translation>读取得到的列</translation>
    </message>
    <message>
        <source>Why the file cannot be read</source>
        <translation>无法读取文件的原因</translation>
    </message>
    <message>
        <source>Run up to %1 to see what it reads.</source>
        <translation>运行到 %1 以查看读取的内容。</translation>
    </message>
    <message>
        <source>Rows: %L1. Columns: %L2.</source>
        <translation>%L1 行，%L2 列。</translation>
    </message>
    <message>
        <source>Set %1…</source>
        <translation>设置 %1…</translation>
    </message>
    <message>
        <source>set %1</source>
        <translation>设置 %1</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>First value</source>
        <translation>首个值</translation>
    </message>
</context>
<context>
    <name>trainyard::RegistryActions</name>
    <message>
        <source>%1@%2 is now %3.</source>
        <translation>%1@%2 现在是 %3。</translation>
    </message>
    <message>
        <source>%1@%2 is back on %3.</source>
        <translation>%1@%2 已回到 %3。</translation>
    </message>
    <message>
        <source>No version of %1 is %2 now.</source>
        <translation>%1 现在没有版本是 %2。</translation>
    </message>
    <message>
        <source>Registering %1…</source>
        <translation>正在注册 %1…</translation>
    </message>
    <message>
        <source>Importing %1…</source>
        <translation>正在导入 %1…</translation>
    </message>
    <message>
        <source>Exporting %1…</source>
        <translation>正在导出 %1…</translation>
    </message>
    <message>
        <source>Wrote %1 to %2.</source>
        <translation>已将 %1 写入 %2。</translation>
    </message>
    <message>
        <source>Why, for the history</source>
        <translation>原因（写入历史）</translation>
    </message>
    <message>
        <source>Give %1 an alias</source>
        <translation>为 %1 设置别名</translation>
    </message>
    <message>
        <source>Alias</source>
        <translation>别名</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>The model&apos;s folder</source>
        <translation>模型的文件夹</translation>
    </message>
    <message>
        <source>Register a folder</source>
        <translation>注册文件夹</translation>
    </message>
    <message>
        <source>Model&apos;s name</source>
        <translation>模型名称</translation>
    </message>
    <message>
        <source>Register</source>
        <translation>注册</translation>
    </message>
    <message>
        <source>team=growth, reviewed</source>
        <translation>team=growth, 已审核</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>描述</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Move %1 here from version %2</source>
        <translation>将 %1 从版本 %2 移到这里</translation>
    </message>
    <message>
        <source>Another alias, or with a note…</source>
        <translation>其他别名，或附带备注…</translation>
    </message>
    <message>
        <source>Remove the alias %1</source>
        <translation>移除别名 %1</translation>
    </message>
    <message>
        <source>Deploy…</source>
        <translation>部署…</translation>
    </message>
    <message>
        <source>Description and labels…</source>
        <translation>描述与标签…</translation>
    </message>
    <message>
        <source>Copy its name</source>
        <translation>复制名称</translation>
    </message>
    <message>
        <source>Copy the path of its files</source>
        <translation>复制其文件的路径</translation>
    </message>
    <message>
        <source>Export as an archive…</source>
        <translation>导出为归档…</translation>
    </message>
    <message>
        <source>Delete this version…</source>
        <translation>删除此版本…</translation>
    </message>
    <message>
        <source>Delete %1? Its history stays, and its number is not given again.</source>
        <translation>删除 %1？其历史会保留，版本号不会再次使用。</translation>
    </message>
    <message>
        <source>Show version %1</source>
        <translation>显示版本 %1</translation>
    </message>
    <message>
        <source>Move to version %1</source>
        <translation>移到版本 %1</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Deploy, following this alias…</source>
        <translation>部署并跟随此别名…</translation>
    </message>
    <message>
        <source>Description and labels of %1…</source>
        <translation>%1 的描述与标签…</translation>
    </message>
    <message>
        <source>Delete %1…</source>
        <translation>删除 %1…</translation>
    </message>
    <message>
        <source>Delete the model %1 with all its versions?</source>
        <translation>删除模型 %1 及其所有版本？</translation>
    </message>
    <message>
        <source>Register a folder…</source>
        <translation>注册文件夹…</translation>
    </message>
    <message>
        <source>Import an archive…</source>
        <translation>导入归档…</translation>
    </message>
    <message>
        <source>Import an archive</source>
        <translation>导入归档</translation>
    </message>
    <message>
        <source>Archives (*.tar.gz *.tgz *.tar *.zip);;All files (*)</source>
        <translation>归档 (*.tar.gz *.tgz *.tar *.zip);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Find the models made from a file…</source>
        <translation>查找由某个文件生成的模型…</translation>
    </message>
    <message>
        <source>A data file or a script</source>
        <translation>数据文件或脚本</translation>
    </message>
    <message>
        <source>%1 was withdrawn from its rollout. %2@%3 is still %4.</source>
        <translation>%1 已从发布中撤回。%2@%3 仍是 %4。</translation>
    </message>
    <message>
        <source>Allow it after a rollback</source>
        <translation>回滚后重新允许</translation>
    </message>
    <message>
        <source>Steps may promote and deploy %1 again.</source>
        <translation>步骤可以再次提升并部署 %1。</translation>
    </message>
    <message>
        <source>%1 was not blocked.</source>
        <translation>%1 未被封禁。</translation>
    </message>
    <message>
        <source>On %1 stored and %2 generated rows, it differs from the model by at most %3.</source>
        <translation>在 %1 行已存储数据和 %2 行生成数据上，它与模型最多相差 %3。</translation>
    </message>
    <message>
        <source>Export as ONNX…</source>
        <translation>导出为 ONNX…</translation>
    </message>
    <message>
        <source>Roll back to version %1</source>
        <translation>回滚到版本 %1</translation>
    </message>
    <message>
        <source>%1 has no earlier version to go back to.</source>
        <translation>%1 没有可回滚的更早版本。</translation>
    </message>
    <message>
        <source>Move %1 back to version %2? Its endpoints follow.</source>
        <translation>将 %1 移回版本 %2？其端点会随之切换。</translation>
    </message>
    <message>
        <source>Steps can then no longer promote version %1. During a rollout for this alias, only the rollout is withdrawn.</source>
        <translation>此后步骤将无法再晋升版本 %1。若此别名正在发布，则只撤回该次发布。</translation>
    </message>
    <message>
        <source>A table of rows to score</source>
        <translation>待评分的表格</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Inspect</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Score a file…</source>
        <translation>为文件评分…</translation>
    </message>
    <message>
        <source>Roll back…</source>
        <translation>回滚…</translation>
    </message>
</context>
<context>
    <name>trainyard::Report</name>
    <message>
        <source>%1, continued</source>
        <translation>%1（续）</translation>
    </message>
</context>
<context>
    <name>trainyard::RetrainingDialog</name>
    <message>
        <source>Retrain on new files</source>
        <translation>有新文件时重新训练</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Where the files arrive</source>
        <translation>文件到达的位置</translation>
    </message>
    <message>
        <source>Column to predict</source>
        <translation>要预测的列</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>端点</translation>
    </message>
    <message>
        <source>It also names the model</source>
        <translation>模型也使用此名称</translation>
    </message>
    <message>
        <source>Columns to ignore</source>
        <translation>要忽略的列</translation>
    </message>
    <message>
        <source>Optional: those that requests will not have, with commas</source>
        <translation>可选：请求中不会有的列，以逗号分隔</translation>
    </message>
    <message>
        <source>Webhook</source>
        <translation>Webhook</translation>
    </message>
    <message>
        <source>Optional: an address in Slack&apos;s format, for notices</source>
        <translation>可选：接收通知的 Slack 格式地址</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Set it up</source>
        <translation>完成设置</translation>
    </message>
    <message>
        <source>Each new file retrains a model. One that beats the champion gets a tenth of the requests, and all of them once it has done well there.</source>
        <translation>每个新文件都会重新训练模型。胜过冠军的模型先获得十分之一的请求，表现良好后获得全部请求。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>trainyard::RolloutPanel</name>
    <message>
        <source>Promote now</source>
        <translation>立即提升</translation>
    </message>
    <message>
        <source>Withdraw</source>
        <translation>撤回</translation>
    </message>
    <message>
        <source>No step brings a withdrawn version back until a person allows it.</source>
        <translation>在有人允许之前，任何步骤都不会恢复已撤回的版本。</translation>
    </message>
    <message>
        <source>%1 in the shadow of %2</source>
        <translation>%1 作为 %2 的影子</translation>
    </message>
    <message>
        <source>%1 with %2% beside %3</source>
        <translation>%1 以 %2% 的流量与 %3 并行</translation>
    </message>
    <message>
        <source>Rollout: %1. %2</source>
        <translation>发布：%1。%2</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>There is none yet.</source>
        <translation>暂无。</translation>
    </message>
    <message>
        <source>Worse</source>
        <translation>更差</translation>
    </message>
    <message>
        <source>Not clear yet</source>
        <translation>尚不明确</translation>
    </message>
    <message>
        <source>Better</source>
        <translation>更好</translation>
    </message>
    <message>
        <source>No worse</source>
        <translation>不更差</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Enough</source>
        <translation>足够</translation>
    </message>
    <message>
        <source>Needs %1</source>
        <translation>需要 %1</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Latency, p95</source>
        <translation>延迟，p95</translation>
    </message>
    <message>
        <source>No labels have come for this period. Send them with: trainyard endpoints label</source>
        <translation>此期间还没有标签。发送方式：trainyard endpoints label</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>Both are scored on the same %1 labelled rows. The interval holds however often it is looked at.</source>
        <translation>两者在相同的 %1 个已标注行上评分。无论查看多少次，该区间都成立。</translation>
    </message>
    <message>
        <source>The candidate is</source>
        <translation>候选版本</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Promoted</source>
        <translation>已提升</translation>
    </message>
    <message>
        <source>Withdrawn</source>
        <translation>已撤回</translation>
    </message>
    <message>
        <source>Expired</source>
        <translation>已过期</translation>
    </message>
    <message>
        <source>Replaced</source>
        <translation>已替换</translation>
    </message>
    <message>
        <source>All rollouts</source>
        <translation>全部发布</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Candidate</source>
        <translation>候选版本</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>No rollout yet</source>
        <translation>还没有发布</translation>
    </message>
    <message>
        <source>Give a version a part of the traffic above, or only copies of it. It is then judged beside the champion, until it is promoted or withdrawn.</source>
        <translation>在上方为某个版本分配部分流量，或仅给它流量副本。它将与冠军一同接受评判，直到被提升或撤回。</translation>
    </message>
    <message>
        <source>When it is promoted, it becomes %1.</source>
        <translation>提升后它将成为 %1。</translation>
    </message>
    <message>
        <source>%1 is next.</source>
        <translation>下一个是 %1。</translation>
    </message>
    <message>
        <source>The last one: %1</source>
        <translation>上一次：%1</translation>
    </message>
</context>
<context>
    <name>trainyard::RowsOffer</name>
    <message>
        <source>Why there is no verdict</source>
        <translation>没有结论的原因</translation>
    </message>
    <message>
        <source>No row is left to compare on</source>
        <translation>没有剩余的行可供比较</translation>
    </message>
    <message>
        <source>These versions have not seen the same test</source>
        <translation>这些版本的测试数据不同</translation>
    </message>
    <message>
        <source>Score them on %1</source>
        <translation>用 %1 为它们评分</translation>
    </message>
    <message>
        <source>Score them on a file…</source>
        <translation>用文件为它们评分…</translation>
    </message>
    <message>
        <source>Keep the rows that a version trained on</source>
        <translation>保留版本训练时用过的行</translation>
    </message>
    <message>
        <source>Rows that a version trained on will be left out.</source>
        <translation>某个版本训练时用过的行将被排除。</translation>
    </message>
    <message>
        <source>This version has no test rows</source>
        <translation>此版本没有测试行</translation>
    </message>
    <message>
        <source>Choose a table of rows with their labels, and it is scored on those.</source>
        <translation>请选择带标签的表格，将用其中的行为它评分。</translation>
    </message>
    <message>
        <source>Score it on a file…</source>
        <translation>用文件为它评分…</translation>
    </message>
</context>
<context>
    <name>trainyard::RowsPanel</name>
    <message>
        <source>Pictures</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Earlier rows</source>
        <translation>前面的行</translation>
    </message>
    <message>
        <source>Later rows</source>
        <translation>后面的行</translation>
    </message>
    <message>
        <source>Rows broken</source>
        <translation>改错的行</translation>
    </message>
    <message>
        <source>Rows fixed</source>
        <translation>改对的行</translation>
    </message>
    <message>
        <source>All rows</source>
        <translation>所有行</translation>
    </message>
    <message>
        <source>Clear the choice of rows</source>
        <translation>清除行的选择</translation>
    </message>
    <message>
        <source>Rows shown</source>
        <translation>显示的行</translation>
    </message>
    <message>
        <source>Pictures of the rows</source>
        <translation>各行的图片</translation>
    </message>
    <message>
        <source>Broken</source>
        <translation>改错</translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation>改对</translation>
    </message>
    <message>
        <source>Finding the rows…</source>
        <translation>正在查找行…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>%1 to %2 of %3 rows</source>
        <translation>第 %1 至 %2 行，共 %3 行</translation>
    </message>
    <message>
        <source>1 row</source>
        <translation>1 行</translation>
    </message>
    <message>
        <source>%1 rows</source>
        <translation>%1 行</translation>
    </message>
    <message>
        <source>%1 broke none of these rows.</source>
        <translation>%1 没有改错其中任何一行。</translation>
    </message>
    <message>
        <source>%1 fixed none of these rows.</source>
        <translation>%1 没有改对其中任何一行。</translation>
    </message>
    <message>
        <source>There is no such row.</source>
        <translation>没有这样的行。</translation>
    </message>
    <message>
        <source>is %1
was %2
now %3</source>
        <translation>实际 %1
原为 %2
现为 %3</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>Wrong rows</source>
        <translation>预测错误的行</translation>
    </message>
    <message>
        <source>is %1
says %2</source>
        <translation>实为 %1
预测 %2</translation>
    </message>
</context>
<context>
    <name>trainyard::RunArtifacts</name>
    <message>
        <source>Artifacts</source>
        <translation>制品</translation>
    </message>
    <message>
        <source>Copy its path</source>
        <translation>复制路径</translation>
    </message>
    <message>
        <source>%1 metadata</source>
        <translation>%1 的元数据</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Artifact</source>
        <translation>制品</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>No step has made an output or left a file.</source>
        <translation>还没有步骤产生输出或留下文件。</translation>
    </message>
    <message>
        <source>%1 more files</source>
        <translation>另外 %1 个文件</translation>
    </message>
    <message>
        <source>It is a link to %1</source>
        <translation>这是指向 %1 的链接</translation>
    </message>
    <message>
        <source>They are in %1</source>
        <translation>它们位于 %1</translation>
    </message>
    <message>
        <source>Copy the files into</source>
        <translation>将文件复制到</translation>
    </message>
    <message>
        <source>Copying…</source>
        <translation>正在复制…</translation>
    </message>
    <message>
        <source>Copied to %1</source>
        <translation>已复制到 %1</translation>
    </message>
    <message>
        <source>Copy out all files…</source>
        <translation>复制全部文件…</translation>
    </message>
</context>
<context>
    <name>trainyard::RunDetail</name>
    <message>
        <source>Views of the run</source>
        <translation>运行的视图</translation>
    </message>
    <message>
        <source>Charts</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Study</source>
        <translation>调优研究</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Artifacts</source>
        <translation>制品</translation>
    </message>
    <message>
        <source>Comparing %1 runs</source>
        <translation>比较 %1 次运行</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>媒体</translation>
    </message>
    <message>
        <source>Boards</source>
        <translation>看板</translation>
    </message>
    <message>
        <source>Health</source>
        <translation>健康状况</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能分析</translation>
    </message>
</context>
<context>
    <name>trainyard::RunDialogs</name>
    <message>
        <source>baseline, team=vision</source>
        <translation>基线, team=vision</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Name, tags and note</source>
        <translation>名称、标记与备注</translation>
    </message>
    <message>
        <source>Find a metric or parameter</source>
        <translation>查找指标或参数</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>The best value is the least for a loss or an error, and otherwise the greatest.</source>
        <translation>损失或误差以最小值为最佳，其他以最大值为最佳。</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Several</source>
        <translation>多个</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Tags and project of %1 runs</source>
        <translation>%1 个运行的标签和项目</translation>
    </message>
</context>
<context>
    <name>trainyard::RunHeading</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Open pipeline</source>
        <translation>打开流水线</translation>
    </message>
    <message>
        <source>Alerts</source>
        <translation>告警</translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation>运行 %1</translation>
    </message>
    <message>
        <source>logged through MLflow</source>
        <translation>通过 MLflow 记录</translation>
    </message>
    <message>
        <source>imported from TensorBoard</source>
        <translation>从 TensorBoard 导入</translation>
    </message>
    <message>
        <source>part of run %1</source>
        <translation>属于运行 %1</translation>
    </message>
    <message>
        <source>%1 GPU-hours</source>
        <translation>%1 GPU 小时</translation>
    </message>
    <message>
        <source>energy unavailable</source>
        <translation>能耗不可用</translation>
    </message>
    <message>
        <source>%1 kWh</source>
        <translation>%1 kWh</translation>
    </message>
    <message>
        <source>cost %1 %2</source>
        <translation>费用 %1 %2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>commit %1</source>
        <translation>提交 %1</translation>
    </message>
    <message>
        <source>commit %1 with changes</source>
        <translation>提交 %1（有改动）</translation>
    </message>
    <message>
        <source>Show the parent</source>
        <translation>显示父运行</translation>
    </message>
    <message>
        <source>forked from run %1 at %2</source>
        <translation>在 %2 处从运行 %1 分叉</translation>
    </message>
    <message>
        <source>forked from run %1</source>
        <translation>从运行 %1 分叉</translation>
    </message>
    <message>
        <source>Pausing</source>
        <translation>正在暂停</translation>
    </message>
    <message>
        <source>logged through W&amp;B</source>
        <translation>通过 W&amp;B 记录</translation>
    </message>
    <message>
        <source>logged through Vertex AI&apos;s SDK</source>
        <translation>通过 Vertex AI 的 SDK 记录</translation>
    </message>
</context>
<context>
    <name>trainyard::RunList</name>
    <message>
        <source>Filter runs</source>
        <translation>筛选运行</translation>
    </message>
    <message>
        <source>Words, tag:NAME, state:failed, and comparisons such as loss&lt;0.3 or seed=1</source>
        <translation>词语、tag:NAME、state:failed，以及 loss&lt;0.3 或 seed=1 这样的比较</translation>
    </message>
    <message>
        <source>Give the table the whole page</source>
        <translation>让表格占满整页</translation>
    </message>
    <message>
        <source>Choose columns</source>
        <translation>选择列</translation>
    </message>
    <message>
        <source>Run actions</source>
        <translation>运行的操作</translation>
    </message>
    <message>
        <source>Table of runs</source>
        <translation>运行表</translation>
    </message>
    <message>
        <source>Name, tags and note…</source>
        <translation>名称、标记与备注…</translation>
    </message>
    <message>
        <source>F2</source>
        <translation>F2</translation>
    </message>
    <message>
        <source>Ctrl+B</source>
        <translation>Ctrl+B</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Del</source>
        <translation>Del</translation>
    </message>
    <message>
        <source>Sort by the current column</source>
        <translation>按当前列排序</translation>
    </message>
    <message>
        <source>Ctrl+Down</source>
        <translation>Ctrl+Down</translation>
    </message>
    <message>
        <source>Export the table as CSV…</source>
        <translation>将表格导出为 CSV…</translation>
    </message>
    <message>
        <source>runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Unpin the baseline</source>
        <translation>取消固定基线</translation>
    </message>
    <message>
        <source>Pin as the baseline</source>
        <translation>固定为基线</translation>
    </message>
    <message>
        <source>%L1 of %L2 runs</source>
        <translation>%L1 / %L2 次运行</translation>
    </message>
    <message>
        <source>%L1 runs. Select several, with Ctrl or Shift, to compare them.</source>
        <translation>%L1 次运行。按住 Ctrl 或 Shift 选择多个即可比较。</translation>
    </message>
    <message>
        <source>The first %1 of the %L2 selected runs are charted.</source>
        <translation>已选 %L2 次运行，图表显示前 %1 次。</translation>
    </message>
    <message>
        <source>Delete %1, of %2, with its metrics and logs? This cannot be undone.</source>
        <translation>删除 %2 的 %1 及其指标和日志？此操作无法撤销。</translation>
    </message>
    <message>
        <source>Delete %1 runs, with their metrics and logs? This cannot be undone.</source>
        <translation>删除 %1 次运行及其指标和日志？此操作无法撤销。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Importing %1…</source>
        <translation>正在导入 %1…</translation>
    </message>
    <message>
        <source>Imported %1. Runs: %2</source>
        <translation>已导入 %1。运行数：%2</translation>
    </message>
    <message>
        <source>Move to a project…</source>
        <translation>移到项目…</translation>
    </message>
    <message>
        <source>Show the default columns</source>
        <translation>显示默认列</translation>
    </message>
    <message>
        <source>Import runs…</source>
        <translation>导入运行…</translation>
    </message>
    <message>
        <source>Import a folder of TensorBoard, W&amp;B or MLflow</source>
        <translation>导入 TensorBoard、W&amp;B 或 MLflow 的文件夹</translation>
    </message>
</context>
<context>
    <name>trainyard::RunSession</name>
    <message>
        <source>Open</source>
        <translation>待定</translation>
    </message>
    <message>
        <source>until its group starts</source>
        <translation>直到其分组启动</translation>
    </message>
    <message>
        <source>Blocked</source>
        <translation>受阻</translation>
    </message>
    <message>
        <source>by a problem before it</source>
        <translation>因前面的问题</translation>
    </message>
    <message>
        <source>Nothing was run. %1</source>
        <translation>未运行任何内容。%1</translation>
    </message>
</context>
<context>
    <name>trainyard::RunTableModel</name>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Took</source>
        <translation>用时</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>GPU-hours</source>
        <translation>GPU 小时</translation>
    </message>
    <message>
        <source>kWh</source>
        <translation>kWh</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>流水线</translation>
    </message>
    <message>
        <source>%1</source>
        <translation>%1</translation>
    </message>
    <message>
        <source>%1, last</source>
        <translation>%1，最终</translation>
    </message>
    <message>
        <source>%1, best</source>
        <translation>%1，最佳</translation>
    </message>
    <message>
        <source>%1, least</source>
        <translation>%1，最小</translation>
    </message>
    <message>
        <source>%1, greatest</source>
        <translation>%1，最大</translation>
    </message>
    <message>
        <source>Alerts: %1</source>
        <translation>告警：%1</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
</context>
<context>
    <name>trainyard::RunsPage</name>
    <message>
        <source>No run is selected.</source>
        <translation>未选择运行。</translation>
    </message>
    <message>
        <source>Nothing has run in this workspace yet.

Run a pipeline, let your own script log here through MLflow (trainyard engine env), or bring in earlier runs.</source>
        <translation>此工作区还没有运行过任何内容。

可以运行一条流水线，让自己的脚本通过 MLflow 记录到这里（trainyard engine env），或导入以前的运行。</translation>
    </message>
    <message>
        <source>Import runs…</source>
        <translation>导入运行…</translation>
    </message>
</context>
<context>
    <name>trainyard::Saving</name>
    <message>
        <source>Save as</source>
        <translation>另存为</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
</context>
<context>
    <name>trainyard::ScoringDialog</name>
    <message>
        <source>Save as…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>%1, scored by %2</source>
        <translation>%1，由 %2 评分</translation>
    </message>
    <message>
        <source>State of the scoring</source>
        <translation>评分状态</translation>
    </message>
    <message>
        <source>Problems with the file</source>
        <translation>文件的问题</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Scoring…</source>
        <translation>正在评分…</translation>
    </message>
    <message>
        <source>The file was not scored.</source>
        <translation>文件未被评分。</translation>
    </message>
    <message>
        <source>The predictions can be saved, but not shown: %1</source>
        <translation>预测结果可以保存，但无法显示：%1</translation>
    </message>
    <message>
        <source>Rows scored: %L1. The first %L2 are shown.</source>
        <translation>已评分行数：%L1。显示前 %L2 行。</translation>
    </message>
    <message>
        <source>Rows scored: %L1</source>
        <translation>已评分行数：%L1</translation>
    </message>
    <message>
        <source>That would replace the file that was scored.</source>
        <translation>这会覆盖被评分的文件。</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
    <message>
        <source>Predictions</source>
        <translation>预测结果</translation>
    </message>
</context>
<context>
    <name>trainyard::ScriptForm</name>
    <message>
        <source>Add them</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Add to the requirements</source>
        <translation>添加到依赖项</translation>
    </message>
    <message>
        <source>change %1</source>
        <translation>更改 %1</translation>
    </message>
    <message>
        <source>Reading %1…</source>
        <translation>正在读取 %1…</translation>
    </message>
    <message>
        <source>Its flags cannot be read. %1</source>
        <translation>无法读取它的选项。%1</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>default: %1</source>
        <translation>默认：%1</translation>
    </message>
    <message>
        <source>The script needs a value here.</source>
        <translation>脚本需要此处的值。</translation>
    </message>
    <message>
        <source>required</source>
        <translation>必填</translation>
    </message>
    <message>
        <source>The script also uses %1.</source>
        <translation>脚本还用到了 %1。</translation>
    </message>
    <message>
        <source>It imports %1. Add that only if it is a package of the same name.</source>
        <translation>它导入了 %1。仅当软件包与之同名时才添加。</translation>
    </message>
</context>
<context>
    <name>trainyard::SettingsDialog</name>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Desktop notifications</source>
        <translation>桌面通知</translation>
    </message>
    <message>
        <source>Open the last tabs again at the start</source>
        <translation>启动时重新打开上次的标签页</translation>
    </message>
    <message>
        <source>Reset the panes</source>
        <translation>重置窗格</translation>
    </message>
    <message>
        <source>For another language or a reset, the window opens anew. Unsaved edits stay, and runs go on.</source>
        <translation>切换语言或重置时，窗口会重新打开。未保存的编辑会保留，运行也会继续。</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
</context>
<context>
    <name>trainyard::SettingsForm</name>
    <message>
        <source>Price of a GPU-hour</source>
        <translation>每 GPU 小时的价格</translation>
    </message>
    <message>
        <source>Price of a kWh</source>
        <translation>每 kWh 的价格</translation>
    </message>
    <message>
        <source>Currency</source>
        <translation>货币</translation>
    </message>
    <message>
        <source>Seconds before an alert</source>
        <translation>告警前等待的秒数</translation>
    </message>
    <message>
        <source>Not set</source>
        <translation>未设置</translation>
    </message>
</context>
<context>
    <name>trainyard::SlicesPage</name>
    <message>
        <source>Slice by</source>
        <translation>切片依据</translation>
    </message>
    <message>
        <source>Choose a slice to see its rows.</source>
        <translation>选择一个切片以查看其中的行。</translation>
    </message>
    <message>
        <source>All columns</source>
        <translation>所有列</translation>
    </message>
</context>
<context>
    <name>trainyard::SourceFields</name>
    <message>
        <source>Next times</source>
        <translation>接下来的时间</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>They appear as you type.</source>
        <translation>输入时即会显示。</translation>
    </message>
    <message>
        <source>Run the latest</source>
        <translation>运行最近一次</translation>
    </message>
    <message>
        <source>Run them all</source>
        <translation>全部运行</translation>
    </message>
    <message>
        <source>Run none</source>
        <translation>都不运行</translation>
    </message>
</context>
<context>
    <name>trainyard::SteeringButtons</name>
    <message>
        <source>Resume</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Stop the steps and free their CPUs and GPUs, to go on later</source>
        <translation>停止各步骤并释放其 CPU 和 GPU，以便稍后继续</translation>
    </message>
    <message>
        <source>Start a new run from a checkpoint, with other settings</source>
        <translation>使用其他设置从检查点开始新的运行</translation>
    </message>
    <message>
        <source>%1 has saved no checkpoint so far. It gets SIGTERM now, and its files back when it is resumed. Unless it saves its state and loads it again, it starts over.</source>
        <translation>%1 至今没有保存检查点。它现在会收到 SIGTERM，恢复时会取回自己的文件。除非它保存并重新加载状态，否则将从头开始。</translation>
    </message>
    <message>
        <source>%1 has no checkpoint, so it starts over when it is resumed.</source>
        <translation>%1 没有检查点，因此恢复时将从头开始。</translation>
    </message>
    <message>
        <source>Pause the run</source>
        <translation>暂停运行</translation>
    </message>
    <message>
        <source>Pause anyway</source>
        <translation>仍然暂停</translation>
    </message>
    <message>
        <source>There is nothing to keep yet: no training has taken a step, and no trial has succeeded.</source>
        <translation>还没有可保留的内容：没有训练走完一步，也没有试验成功。</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>%1 stops now, and the pipeline goes on with its best result so far. That result is not cached.</source>
        <translation>%1 现在停止，流水线将使用其目前最好的结果继续。该结果不会被缓存。</translation>
    </message>
    <message>
        <source>Stop and keep the best so far</source>
        <translation>停止并保留目前最好的结果</translation>
    </message>
    <message>
        <source>Stop and keep</source>
        <translation>停止并保留</translation>
    </message>
    <message>
        <source>This run has no checkpoint that a fork could start from.</source>
        <translation>此运行没有可供分叉的检查点。</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Fork…</source>
        <translation>分叉…</translation>
    </message>
</context>
<context>
    <name>trainyard::StepPanel</name>
    <message>
        <source>Charts</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Select a port to see what is on it.</source>
        <translation>选择一个端口以查看其内容。</translation>
    </message>
    <message>
        <source>This input is not connected.</source>
        <translation>此输入未连接。</translation>
    </message>
    <message>
        <source>Run up to %1</source>
        <translation>运行到 %1</translation>
    </message>
    <message>
        <source>%1 has not been made yet.</source>
        <translation>%1 尚未生成。</translation>
    </message>
    <message>
        <source>Leaderboard</source>
        <translation>排行榜</translation>
    </message>
    <message>
        <source>Reading the first rows…</source>
        <translation>正在读取前几行…</translation>
    </message>
</context>
<context>
    <name>trainyard::StepPicker</name>
    <message>
        <source>No step matches</source>
        <translation>没有匹配的步骤</translation>
    </message>
</context>
<context>
    <name>trainyard::StoredThreshold</name>
    <message>
        <source>Stored threshold</source>
        <translation>已存阈值</translation>
    </message>
    <message>
        <source>Store the threshold</source>
        <translation>保存阈值</translation>
    </message>
    <message>
        <source>Endpoints and scored files get “%1” above a probability of %2.</source>
        <translation>概率高于 %2 时，端点和被评分的文件得到“%1”。</translation>
    </message>
    <message>
        <source>No threshold is stored, so endpoints and scored files get the likeliest class.</source>
        <translation>未保存阈值，端点和被评分的文件得到概率最高的类别。</translation>
    </message>
    <message>
        <source>Store %1 in this version</source>
        <translation>将 %1 存入此版本</translation>
    </message>
    <message>
        <source>Clear the threshold</source>
        <translation>清除阈值</translation>
    </message>
</context>
<context>
    <name>trainyard::Study</name>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>No trial has succeeded yet</source>
        <translation>还没有成功的试验</translation>
    </message>
    <message>
        <source>Highest %1: %2, in trial %3</source>
        <translation>%1 最高：%2，试验 %3</translation>
    </message>
    <message>
        <source>Lowest %1: %2, in trial %3</source>
        <translation>%1 最低：%2，试验 %3</translation>
    </message>
    <message>
        <source>Bayesian search (TPE)</source>
        <translation>贝叶斯搜索（TPE）</translation>
    </message>
    <message>
        <source>Random search</source>
        <translation>随机搜索</translation>
    </message>
    <message>
        <source>Grid search</source>
        <translation>网格搜索</translation>
    </message>
    <message>
        <source>%1 of %2 trials</source>
        <translation>%1 / %2 次试验</translation>
    </message>
    <message>
        <source>%1 running</source>
        <translation>%1 个运行中</translation>
    </message>
    <message>
        <source>%1 queued</source>
        <translation>%1 个排队中</translation>
    </message>
    <message>
        <source>%1 stopped early</source>
        <translation>%1 个提前停止</translation>
    </message>
    <message>
        <source>%1 failed</source>
        <translation>%1 个失败</translation>
    </message>
</context>
<context>
    <name>trainyard::StudyPanel</name>
    <message>
        <source>Tuned step</source>
        <translation>调优的步骤</translation>
    </message>
    <message>
        <source>Copy the values of the selected trial, or else of the best, as YAML</source>
        <translation>以 YAML 复制所选试验（未选则为最佳试验）的取值</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>The study begins once the steps before it are done.</source>
        <translation>前面的步骤完成后，调优研究才会开始。</translation>
    </message>
    <message>
        <source>The run ended before its study began.</source>
        <translation>运行在调优研究开始前就结束了。</translation>
    </message>
    <message>
        <source>%1  ·  %2 filtered out</source>
        <translation>%1  ·  已滤除 %2 个</translation>
    </message>
    <message>
        <source>%1 trials</source>
        <translation>%1 次试验</translation>
    </message>
    <message>
        <source>Copy values</source>
        <translation>复制取值</translation>
    </message>
</context>
<context>
    <name>trainyard::TablePreview</name>
    <message>
        <source>%1 · %2 missing</source>
        <translation>%1 · 缺失 %2</translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation>上一页</translation>
    </message>
    <message>
        <source>Next page</source>
        <translation>下一页</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>From row</source>
        <translation>起始行</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>%1: %2 rows, %3 columns</source>
        <translation>%1：%2 行，%3 列</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能分析</translation>
    </message>
    <message>
        <source>Preview of %1, from the first rows</source>
        <translation>%1 的预览，基于前若干行</translation>
    </message>
    <message>
        <source>Preview of %1</source>
        <translation>%1 的预览</translation>
    </message>
</context>
<context>
    <name>trainyard::TargetForm</name>
    <message>
        <source>Target name</source>
        <translation>计算目标名称</translation>
    </message>
    <message>
        <source>What a step&apos;s target calls it, such as gpu-box</source>
        <translation>步骤的 target 中使用的名称，例如 gpu-box</translation>
    </message>
    <message>
        <source>Kind of target</source>
        <translation>计算目标的种类</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>种类</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Save and test</source>
        <translation>保存并测试</translation>
    </message>
    <message>
        <source>%1 (optional)</source>
        <translation>%1（可选）</translation>
    </message>
    <message>
        <source>Give it a name.</source>
        <translation>请输入名称。</translation>
    </message>
    <message>
        <source>There is already a target %1. Edit it, or choose another name.</source>
        <translation>已有名为 %1 的计算目标。请编辑它，或换一个名称。</translation>
    </message>
</context>
<context>
    <name>trainyard::TargetsPanel</name>
    <message>
        <source>Targets</source>
        <translation>计算目标</translation>
    </message>
    <message>
        <source>What the test found</source>
        <translation>测试结果</translation>
    </message>
    <message>
        <source>What is wrong with the target</source>
        <translation>计算目标的问题</translation>
    </message>
    <message>
        <source>Drain</source>
        <translation>排空</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>TARGETS</source>
        <translation>计算目标</translation>
    </message>
    <message>
        <source>Add a target</source>
        <translation>添加计算目标</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Drained</source>
        <translation>已排空</translation>
    </message>
    <message>
        <source>Draining</source>
        <translation>排空中</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>已启用</translation>
    </message>
    <message>
        <source>In trouble</source>
        <translation>有故障</translation>
    </message>
    <message>
        <source>Testing %1…</source>
        <translation>正在测试 %1…</translation>
    </message>
    <message>
        <source>%1 — %2</source>
        <translation>%1 — %2</translation>
    </message>
    <message>
        <source>%1 is ready.</source>
        <translation>%1 已就绪。</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>种类</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>现在</translation>
    </message>
    <message>
        <source>Steps run on the engine&apos;s machine. Add SSH hosts, Slurm, Ray or Kubernetes, and name that target in a step&apos;s compute.</source>
        <translation>步骤在引擎所在的机器上运行。可添加 SSH 主机、Slurm、Ray 或 Kubernetes，并在步骤的 compute 中指定该目标。</translation>
    </message>
    <message>
        <source>Remove %1? Steps that name it can no longer run.</source>
        <translation>移除 %1？指定了它的步骤将无法运行。</translation>
    </message>
    <message>
        <source>Remove the target</source>
        <translation>移除计算目标</translation>
    </message>
</context>
<context>
    <name>trainyard::TemplateDialog</name>
    <message>
        <source>New pipeline</source>
        <translation>新建流水线</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>A CSV, Parquet or JSON file</source>
        <translation>CSV、Parquet 或 JSON 文件</translation>
    </message>
    <message>
        <source>Column to predict</source>
        <translation>要预测的列</translation>
    </message>
    <message>
        <source>Model&apos;s name</source>
        <translation>模型名称</translation>
    </message>
    <message>
        <source>What is missing</source>
        <translation>尚缺的内容</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Create and run</source>
        <translation>创建并运行</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Reading the columns…</source>
        <translation>正在读取各列…</translation>
    </message>
    <message>
        <source>The column&apos;s name</source>
        <translation>列名</translation>
    </message>
    <message>
        <source>Choose a file that exists.</source>
        <translation>请选择已存在的文件。</translation>
    </message>
    <message>
        <source>Choose one of the table&apos;s columns to predict.</source>
        <translation>请从表格中选择要预测的列。</translation>
    </message>
</context>
<context>
    <name>trainyard::Theme</name>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Succeeded</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>Cached</source>
        <translation>已缓存</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>被拒绝</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
</context>
<context>
    <name>trainyard::Tr</name>
    <message>
        <source>unset</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>%1 changed</source>
        <translation>%1 已更改</translation>
    </message>
    <message>
        <source>%1 values</source>
        <translation>%1 的取值</translation>
    </message>
    <message>
        <source>%1 was added</source>
        <translation>添加了 %1</translation>
    </message>
    <message>
        <source>%1 was removed</source>
        <translation>移除了 %1</translation>
    </message>
    <message>
        <source>the content of the file at `%1` changed</source>
        <translation>`%1` 处文件的内容已更改</translation>
    </message>
    <message>
        <source>input %1</source>
        <translation>输入 %1</translation>
    </message>
    <message>
        <source>code %1</source>
        <translation>代码 %1</translation>
    </message>
    <message>
        <source>the %1 pool</source>
        <translation>%1 池</translation>
    </message>
    <message>
        <source>output %1</source>
        <translation>输出 %1</translation>
    </message>
    <message>
        <source>A quote in the condition is not closed.</source>
        <translation>条件中有引号未闭合。</translation>
    </message>
    <message>
        <source>Unknown step &apos;%1&apos;.</source>
        <translation>未知的步骤 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source> A group sees what is outside it only through its `inputs` and `with`.</source>
        <translation> 分组只能通过其 `inputs` 和 `with` 看到外部内容。</translation>
    </message>
    <message>
        <source>Its condition uses &apos;%1&apos;, which the task is not given.</source>
        <translation>其条件用到了 &apos;%1&apos;，但该任务没有得到它。</translation>
    </message>
    <message>
        <source>Its condition compares text with a number or a boolean, which cannot be evaluated: %1</source>
        <translation>其条件把文本与数字或布尔值比较，无法求值：%1</translation>
    </message>
    <message>
        <source>It refers to the input &apos;%1&apos;, which is not there.</source>
        <translation>它引用了不存在的输入 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source> from %1 to %2</source>
        <translation>（%1 至 %2）</translation>
    </message>
    <message>
        <source> of at least %1</source>
        <translation>（至少为 %1）</translation>
    </message>
    <message>
        <source>text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>%1 之一</translation>
    </message>
    <message>
        <source>a duration such as 30s or 10m</source>
        <translation>时长，如 30s 或 10m</translation>
    </message>
    <message>
        <source>a path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>SQL text</source>
        <translation>SQL 文本</translation>
    </message>
    <message>
        <source>a column name</source>
        <translation>列名</translation>
    </message>
    <message>
        <source>a list of column names</source>
        <translation>列名的列表</translation>
    </message>
    <message>
        <source>a list of text values</source>
        <translation>文本的列表</translation>
    </message>
    <message>
        <source>a list of whole numbers</source>
        <translation>整数的列表</translation>
    </message>
    <message>
        <source>a map from column to one of %1</source>
        <translation>从列到 %1 之一的映射</translation>
    </message>
    <message>
        <source>a map from column to a pair of numbers</source>
        <translation>从列到一对数字的映射</translation>
    </message>
    <message>
        <source>a map from column to a list of values</source>
        <translation>从列到取值列表的映射</translation>
    </message>
    <message>
        <source>any value</source>
        <translation>任意值</translation>
    </message>
    <message>
        <source>a map from class to a number</source>
        <translation>从类别到数字的映射</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>a map</source>
        <translation>映射</translation>
    </message>
    <message>
        <source>A path must be known before the run, which takes a snapshot of it. Pass a file that a step makes on a port.</source>
        <translation>路径必须在运行前确定，因为运行会为它创建快照。步骤生成的文件请通过端口传递。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a time zone.</source>
        <translation>&apos;%1&apos; 不是时区。</translation>
    </message>
    <message>
        <source> Did you mean &apos;%1&apos;?</source>
        <translation> 是否想写 &apos;%1&apos;？</translation>
    </message>
    <message>
        <source> Give UTC or a place, such as Europe/Berlin or America/New_York.</source>
        <translation> 请写 UTC 或地点，例如 Europe/Berlin 或 America/New_York。</translation>
    </message>
    <message>
        <source>`%1` is one of %2, not &apos;%3&apos;.</source>
        <translation>`%1` 应为 %2 之一，而不是 &apos;%3&apos;。</translation>
    </message>
    <message>
        <source>The event has no value &apos;%1&apos; to pass. It has: %2.</source>
        <translation>事件没有可传递的值 &apos;%1&apos;。它有：%2。</translation>
    </message>
    <message>
        <source>`%1` must be a whole number, not %2.</source>
        <translation>`%1` 必须是整数，而不是 %2。</translation>
    </message>
    <message>
        <source>`%1` takes text of at most %2 bytes.</source>
        <translation>`%1` 接受最多 %2 字节的文本。</translation>
    </message>
    <message>
        <source>`programs` must be a whole path on the nodes, not &apos;%1&apos;.</source>
        <translation>`programs` 必须是节点上的完整路径，而不是 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>`%1` must be a time such as 90m or 12h, not &apos;%2&apos;.</source>
        <translation>`%1` 必须是 90m 或 12h 这样的时间，而不是 &apos;%2&apos;。</translation>
    </message>
    <message>
        <source>Version %1 registered</source>
        <translation>已注册版本 %1</translation>
    </message>
    <message>
        <source>Version %1 deleted</source>
        <translation>已删除版本 %1</translation>
    </message>
    <message>
        <source>%1 removed from version %2</source>
        <translation>已从版本 %2 移除 %1</translation>
    </message>
    <message>
        <source>model %1</source>
        <translation>模型 %1</translation>
    </message>
    <message>
        <source>version %1</source>
        <translation>版本 %1</translation>
    </message>
    <message>
        <source>A gate refused %1</source>
        <translation>门禁拒绝了%1</translation>
    </message>
    <message>
        <source>A gate refused %1 as %2</source>
        <translation>门禁拒绝让%1 成为 %2</translation>
    </message>
    <message>
        <source>%1 given to version %2</source>
        <translation>已将 %1 赋予版本 %2</translation>
    </message>
    <message>
        <source>%1 restored to version %2</source>
        <translation>已将 %1 恢复到版本 %2</translation>
    </message>
    <message>
        <source>%1 moved from version %2 to %3</source>
        <translation>已将 %1 从版本 %2 移到 %3</translation>
    </message>
    <message>
        <source>%1 rolled back from version %2 to %3</source>
        <translation>已将 %1 从版本 %2 回滚到 %3</translation>
    </message>
    <message>
        <source>step %1 of run %2</source>
        <translation>运行 %2 的步骤 %1</translation>
    </message>
    <message>
        <source>Trainyard&apos;s own step changed</source>
        <translation>Trainyard 自带的步骤已更改</translation>
    </message>
    <message>
        <source>the program changed</source>
        <translation>程序已更改</translation>
    </message>
    <message>
        <source>the arguments changed</source>
        <translation>程序参数已更改</translation>
    </message>
    <message>
        <source>argument</source>
        <translation>程序参数</translation>
    </message>
    <message>
        <source>A step type is named &apos;%1&apos; already. Rename the step first.</source>
        <translation>已有名为 &apos;%1&apos; 的步骤类型。请先重命名该步骤。</translation>
    </message>
    <message>
        <source>The component brings a file %1, and this project has a different one. Rename or move that first.</source>
        <translation>组件带有文件 %1，而此项目中已有一个不同的同名文件。请先重命名或移走它。</translation>
    </message>
    <message>
        <source>%1 nodes need at least %1 `workers`, which counts those of all nodes.</source>
        <translation>%1 个节点至少需要 %1 个 `workers`，该值是所有节点的总数。</translation>
    </message>
    <message>
        <source>%1 computes on the CPU only.</source>
        <translation>%1 只在 CPU 上计算。</translation>
    </message>
    <message>
        <source>%1 runs as one worker. Give it more `cpus` instead.</source>
        <translation>%1 只以一个工作进程运行。请改为增加 `cpus`。</translation>
    </message>
    <message>
        <source>%1 uses one GPU for each worker. Give it more `workers` instead.</source>
        <translation>%1 的每个工作进程使用一个 GPU。请改为增加 `workers`。</translation>
    </message>
    <message>
        <source>Only `strategy: parameter-server` can be asynchronous.</source>
        <translation>只有 `strategy: parameter-server` 可以异步。</translation>
    </message>
    <message>
        <source>`servers` needs `strategy: parameter-server` or `reduction-server`.</source>
        <translation>`servers` 需要 `strategy: parameter-server` 或 `reduction-server`。</translation>
    </message>
    <message>
        <source>Only the built-in trainers can use a reduction server.</source>
        <translation>只有内置训练器能使用归约服务器。</translation>
    </message>
    <message>
        <source>Only a command has `pools`. %1 takes `workers`, `strategy` and `servers`.</source>
        <translation>只有命令才有 `pools`。%1 接受 `workers`、`strategy` 和 `servers`。</translation>
    </message>
    <message>
        <source>`pools` replaces `%1`: give one or the other.</source>
        <translation>`pools` 取代 `%1`：两者只能给一个。</translation>
    </message>
    <message>
        <source>`pools` needs a `primary` or `workers`, whose end is the step&apos;s end.</source>
        <translation>`pools` 需要 `primary` 或 `workers`，它们结束时步骤即结束。</translation>
    </message>
    <message>
        <source>There is only one primary. Put the others in `workers`.</source>
        <translation>primary 只能有一个。请把其余的放进 `workers`。</translation>
    </message>
    <message>
        <source>Neither the step nor its pool &apos;%1&apos; has a `run`.</source>
        <translation>步骤及其池 &apos;%1&apos; 都没有 `run`。</translation>
    </message>
    <message>
        <source>%1 is neither true nor false. Compare it with something.</source>
        <translation>%1 既非真也非假。请把它与某个值比较。</translation>
    </message>
    <message>
        <source>%1 is not a number.</source>
        <translation>%1 不是数字。</translation>
    </message>
    <message>
        <source>%1 has no length.</source>
        <translation>%1 没有长度。</translation>
    </message>
    <message>
        <source>%1 and %2 cannot be compared with %3.</source>
        <translation>%1 和 %2 不能用 %3 比较。</translation>
    </message>
    <message>
        <source>a comparison, &amp;&amp; or ||</source>
        <translation>比较、&amp;&amp; 或 ||</translation>
    </message>
    <message>
        <source>The condition ends where %1 should follow.</source>
        <translation>条件提前结束，后面应有%1。</translation>
    </message>
    <message>
        <source>Expected %1 at &apos;%2&apos;.</source>
        <translation>&apos;%2&apos; 处应为%1。</translation>
    </message>
    <message>
        <source>A condition may be nested %1 deep at most.</source>
        <translation>条件最多嵌套 %1 层。</translation>
    </message>
    <message>
        <source>a number, &apos;text&apos; in quotes, params.NAME or steps.STEP.PORT</source>
        <translation>数字、带引号的 &apos;文本&apos;、params.NAME 或 steps.STEP.PORT</translation>
    </message>
    <message>
        <source>The fewest replicas of each version. With 0, a request waits for one to start.</source>
        <translation>每个版本的最少副本数。为 0 时，请求会等待副本启动。</translation>
    </message>
    <message>
        <source>The most replicas of each version.</source>
        <translation>每个版本的最多副本数。</translation>
    </message>
    <message>
        <source>Add a replica when this many requests wait for each.</source>
        <translation>每个副本有这么多请求等待时，增加一个副本。</translation>
    </message>
    <message>
        <source>Stop a replica above the minimum after this long without a request.</source>
        <translation>超出最少数量的副本在这么久没有请求后停止。</translation>
    </message>
    <message>
        <source>With this many requests waiting, further ones get 429.</source>
        <translation>已有这么多请求等待时，后续请求会收到 429。</translation>
    </message>
    <message>
        <source>The address to listen on, such as 0.0.0.0 for the whole network.</source>
        <translation>监听地址，例如 0.0.0.0 表示整个网络。</translation>
    </message>
    <message>
        <source>The port; a free one if not given.</source>
        <translation>端口；未给出时使用空闲端口。</translation>
    </message>
    <message>
        <source>Ask for no token.</source>
        <translation>不要求令牌。</translation>
    </message>
    <message>
        <source>Your own server, which starts in the model&apos;s folder under Vertex AI&apos;s AIP_* contract.</source>
        <translation>你自己的服务程序，按 Vertex AI 的 AIP_* 约定在模型文件夹中启动。</translation>
    </message>
    <message>
        <source>A container image with your own server.</source>
        <translation>包含你自己的服务程序的容器镜像。</translation>
    </message>
    <message>
        <source>Secrets that your own server gets as variables: NAME, or VARIABLE=NAME.</source>
        <translation>你自己的服务程序以变量形式获得的密钥：NAME 或 VARIABLE=NAME。</translation>
    </message>
    <message>
        <source>Your own server&apos;s health route, unless it reads AIP_HEALTH_ROUTE.</source>
        <translation>你的服务程序的健康检查路由（若它不读取 AIP_HEALTH_ROUTE）。</translation>
    </message>
    <message>
        <source>Your own server&apos;s predict route, unless it reads AIP_PREDICT_ROUTE.</source>
        <translation>你的服务程序的预测路由（若它不读取 AIP_PREDICT_ROUTE）。</translation>
    </message>
    <message>
        <source>The share of requests to log.</source>
        <translation>写入日志的请求比例。</translation>
    </message>
    <message>
        <source>The most that the request log may take.</source>
        <translation>请求日志可占用的最大空间。</translation>
    </message>
    <message>
        <source>Monitoring compares the requests of this long with training, and with those before.</source>
        <translation>监控把这段时间内的请求与训练数据及此前的请求比较。</translation>
    </message>
    <message>
        <source>The distance above which a significant change raises an alert.</source>
        <translation>显著变化的距离超过此值时告警。</translation>
    </message>
    <message>
        <source>An endpoint has no setting `%1`.</source>
        <translation>端点没有设置项 `%1`。</translation>
    </message>
    <message>
        <source>`min_replicas` is above `max_replicas`.</source>
        <translation>`min_replicas` 大于 `max_replicas`。</translation>
    </message>
    <message>
        <source>An endpoint&apos;s name has up to 50 letters, digits, &apos;-&apos; or &apos;_&apos;, unlike &apos;%1&apos;.</source>
        <translation>端点名称最多由 50 个字母、数字、&apos;-&apos; 或 &apos;_&apos; 组成，&apos;%1&apos; 不符合。</translation>
    </message>
    <message>
        <source>Control flow</source>
        <translation>控制流</translation>
    </message>
    <message>
        <source>Runs the steps inside it: once, or with for_each for every item of a list.</source>
        <translation>运行其中的步骤：运行一次，或用 for_each 对列表的每一项各运行一次。</translation>
    </message>
    <message>
        <source>Passes on the one input that a condition did not skip.</source>
        <translation>传递唯一未被条件跳过的输入。</translation>
    </message>
    <message>
        <source>`if` must be a condition such as params.size &gt; 10, not %1.</source>
        <translation>`if` 必须是 params.size &gt; 10 这样的条件，而不是%1。</translation>
    </message>
    <message>
        <source>The step has no input &apos;%1&apos;.</source>
        <translation>步骤没有输入 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>Rename the input &apos;%1&apos;: that is what the loop calls its current artifact.</source>
        <translation>请重命名输入 &apos;%1&apos;：循环用这个名称指代当前制品。</translation>
    </message>
    <message>
        <source>`for_each` must be a list, not %1.</source>
        <translation>`for_each` 必须是列表，而不是%1。</translation>
    </message>
    <message>
        <source>A loop may have %1 items at most; this one has %2.</source>
        <translation>循环最多可有 %1 项；此循环有 %2 项。</translation>
    </message>
    <message>
        <source>The most iterations at a time; 0 for no limit.</source>
        <translation>同时进行的最多迭代数；0 表示不限。</translation>
    </message>
    <message>
        <source>`after` must be a list of steps, not %1.</source>
        <translation>`after` 必须是步骤的列表，而不是%1。</translation>
    </message>
    <message>
        <source>The group has no steps.</source>
        <translation>分组中没有步骤。</translation>
    </message>
    <message>
        <source>model.evaluate gives no metric &apos;%1&apos;.</source>
        <translation>model.evaluate 不提供指标 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>These steps form a cycle: %1 → %2.</source>
        <translation>这些步骤构成了环：%1 → %2。</translation>
    </message>
    <message>
        <source>The input &apos;%1&apos; must name an output, as STEP.PORT.</source>
        <translation>输入 &apos;%1&apos; 必须以 STEP.PORT 的形式指定一个输出。</translation>
    </message>
    <message>
        <source>The group has no input &apos;%1&apos;.</source>
        <translation>分组没有输入 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>Name one of the outputs of &apos;%1&apos;: %2.</source>
        <translation>请指定 &apos;%1&apos; 的一个输出：%2。</translation>
    </message>
    <message>
        <source>Step &apos;%1&apos; has no output &apos;%2&apos;.</source>
        <translation>步骤 &apos;%1&apos; 没有输出 &apos;%2&apos;。</translation>
    </message>
    <message>
        <source>Wrong type: the input &apos;%1&apos; takes a %2, but %3 is a %4.</source>
        <translation>类型错误：输入 &apos;%1&apos; 接受 %2，而 %3 是 %4。</translation>
    </message>
    <message>
        <source> Put a table.read step between them.</source>
        <translation> 请在两者之间加一个 table.read 步骤。</translation>
    </message>
    <message>
        <source>The type and the default of each parameter.</source>
        <translation>每个参数的类型和默认值。</translation>
    </message>
    <message>
        <source>The parameters&apos; values.</source>
        <translation>各参数的值。</translation>
    </message>
    <message>
        <source>Values that hold Kubeflow&apos;s placeholders.</source>
        <translation>含有 Kubeflow 占位符的值。</translation>
    </message>
    <message>
        <source>What the placeholders need to know of the run.</source>
        <translation>占位符所需的运行信息。</translation>
    </message>
    <message>
        <source>Runs a component of a Kubeflow pipeline, in its container or on this host.</source>
        <translation>在容器中或本机上运行 Kubeflow 流水线的组件。</translation>
    </message>
    <message>
        <source>The container image.</source>
        <translation>容器镜像。</translation>
    </message>
    <message>
        <source>The script that installs its Python packages.</source>
        <translation>安装其 Python 包的脚本。</translation>
    </message>
    <message>
        <source>The version of kfp that it expects its image to have.</source>
        <translation>它要求镜像中具有的 kfp 版本。</translation>
    </message>
    <message>
        <source>The program, in place of the image&apos;s entry point.</source>
        <translation>程序，代替镜像的入口点。</translation>
    </message>
    <message>
        <source>The program&apos;s arguments.</source>
        <translation>程序的参数。</translation>
    </message>
    <message>
        <source>Environment variables.</source>
        <translation>环境变量。</translation>
    </message>
    <message>
        <source>Variables that it takes from the caller&apos;s environment.</source>
        <translation>从调用方环境中获取的变量。</translation>
    </message>
    <message>
        <source>The port of each input artifact.</source>
        <translation>每个输入制品的端口。</translation>
    </message>
    <message>
        <source>The port and the type of each output.</source>
        <translation>每个输出的端口和类型。</translation>
    </message>
    <message>
        <source>Stands for its inputs and its code in the cache key.</source>
        <translation>在缓存键中代表其输入和代码。</translation>
    </message>
    <message>
        <source>Brings a file or a folder into a Kubeflow pipeline as an artifact.</source>
        <translation>把文件或文件夹作为制品引入 Kubeflow 流水线。</translation>
    </message>
    <message>
        <source>The file or folder, if it is known before the run.</source>
        <translation>文件或文件夹（若运行前已知）。</translation>
    </message>
    <message>
        <source>Its name.</source>
        <translation>其名称。</translation>
    </message>
    <message>
        <source>Where a relative path starts that only the run knows.</source>
        <translation>运行时才知道的相对路径的起点。</translation>
    </message>
    <message>
        <source>The output that it goes to.</source>
        <translation>它对应的输出。</translation>
    </message>
    <message>
        <source>The artifact&apos;s type.</source>
        <translation>制品的类型。</translation>
    </message>
    <message>
        <source>The artifact&apos;s metadata.</source>
        <translation>制品的元数据。</translation>
    </message>
    <message>
        <source>%1 is not a placeholder of a component.</source>
        <translation>%1 不是组件的占位符。</translation>
    </message>
    <message>
        <source>%1 names something that the component does not declare.</source>
        <translation>%1 引用了组件未声明的内容。</translation>
    </message>
    <message>
        <source>%1 does not suit the type of &apos;%2&apos;: kfp 2 passes parameters by value, and artifacts by path.</source>
        <translation>%1 与 &apos;%2&apos; 的类型不符：kfp 2 按值传递参数，按路径传递制品。</translation>
    </message>
    <message>
        <source>A component needs `implementation.container`. One with a `graph` is of KFP v1: compile it with kfp 2.</source>
        <translation>组件需要 `implementation.container`。带 `graph` 的组件属于 KFP v1：请用 kfp 2 编译。</translation>
    </message>
    <message>
        <source>A pipeline may have %1 steps at most, those inside its sub-pipelines included.</source>
        <translation>流水线最多可有 %1 个步骤，包括子流水线中的步骤。</translation>
    </message>
    <message>
        <source>The task is not as the SDK writes them: %1</source>
        <translation>该任务不符合 SDK 的写法：%1</translation>
    </message>
    <message>
        <source>The file has no component &apos;%1&apos;.</source>
        <translation>文件中没有组件 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>The file has no executor &apos;%1&apos;.</source>
        <translation>文件中没有执行器 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>Its executor is a %1, which needs a service of Google Cloud or of Kubeflow.</source>
        <translation>其执行器是 %1，需要 Google Cloud 或 Kubeflow 的服务。</translation>
    </message>
    <message>
        <source>Only a task with a DAG can loop.</source>
        <translation>只有带 DAG 的任务才能循环。</translation>
    </message>
    <message>
        <source>DAGs may be nested %1 levels deep at most, and none inside itself.</source>
        <translation>DAG 最多嵌套 %1 层，且不能嵌套自身。</translation>
    </message>
    <message>
        <source>It makes or deletes a Kubernetes volume (%1), which only a cluster can. Pass the data as artifacts, or use dsl.WORKSPACE_PATH_PLACEHOLDER.</source>
        <translation>它会创建或删除 Kubernetes 卷（%1），只有集群才能做到。请以制品传递数据，或使用 dsl.WORKSPACE_PATH_PLACEHOLDER。</translation>
    </message>
    <message>
        <source>%1 runs only with Podman or Docker, because its program is inside its image.</source>
        <translation>%1 的程序在其镜像中，因此只能用 Podman 或 Docker 运行。</translation>
    </message>
    <message>
        <source>Its output &apos;%1&apos; is a list of artifacts, which only a pipeline can give.</source>
        <translation>其输出 &apos;%1&apos; 是制品列表，只有流水线才能给出。</translation>
    </message>
    <message>
        <source>%1 gets an empty TaskConfig, because that describes a Kubernetes pod.</source>
        <translation>%1 会得到空的 TaskConfig，因为它描述的是 Kubernetes Pod。</translation>
    </message>
    <message>
        <source>%1 is not downloaded: components get its address, and nothing is mounted at its path.</source>
        <translation>不会下载 %1：组件只得到其地址，对应路径下没有挂载任何内容。</translation>
    </message>
    <message>
        <source>This pipeline was compiled by the KFP v1 SDK, whose components get their inputs in another way. Compile it with kfp 2.</source>
        <translation>此流水线由 KFP v1 SDK 编译，其组件获取输入的方式不同。请用 kfp 2 编译。</translation>
    </message>
    <message>
        <source>This Trainyard reads Kubeflow pipelines of schema 2.1, not %1.</source>
        <translation>此 Trainyard 读取 2.1 版结构的 Kubeflow 流水线，而不是 %1。</translation>
    </message>
    <message>
        <source>This Kubeflow pipeline has no tasks under `root`. Is the file cut short?</source>
        <translation>此 Kubeflow 流水线的 `root` 下没有任务。文件是否被截断？</translation>
    </message>
    <message>
        <source>This is a KFP v1 file: a workflow for Argo or Tekton. Compile the pipeline with kfp 2.</source>
        <translation>这是 KFP v1 文件，即 Argo 或 Tekton 的工作流。请用 kfp 2 编译流水线。</translation>
    </message>
    <message>
        <source>Beside its pipeline, a Kubeflow file may only have a document with `platforms`.</source>
        <translation>除流水线外，Kubeflow 文件只能再有一个带 `platforms` 的文档。</translation>
    </message>
    <message>
        <source>This is not a component as Kubeflow describes them: %1</source>
        <translation>这不符合 Kubeflow 对组件的描述：%1</translation>
    </message>
    <message>
        <source>The parameter &apos;%1&apos; has no default, so a run needs a value for it.</source>
        <translation>参数 &apos;%1&apos; 没有默认值，运行时需要给出。</translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be a whole number, not &apos;%2&apos;.</source>
        <translation>参数 &apos;%1&apos; 必须是整数，而不是 &apos;%2&apos;。</translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be one of %2, not &apos;%3&apos;.</source>
        <translation>参数 &apos;%1&apos; 必须是 %2 之一，而不是 &apos;%3&apos;。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not an amount such as 500m, 2 or 4Gi.</source>
        <translation>&apos;%1&apos; 不是 500m、2 或 4Gi 这样的数量。</translation>
    </message>
    <message>
        <source>%1 takes the variable %2 from your environment, since no Kubernetes cluster is here to set it.</source>
        <translation>这里没有 Kubernetes 集群来设置变量 %2，因此 %1 从你的环境中获取它。</translation>
    </message>
    <message>
        <source>%1 reserves one CPU, because only the run knows how many it asks for.</source>
        <translation>%1 预留一个 CPU，因为运行时才知道它要求多少。</translation>
    </message>
    <message>
        <source>It asks for the accelerator %1, and only NVIDIA GPUs can be reserved here.</source>
        <translation>它要求加速器 %1，而这里只能预留 NVIDIA GPU。</translation>
    </message>
    <message>
        <source>It needs %1, which only a Kubernetes cluster has. Pass the data as artifacts, or use dsl.WORKSPACE_PATH_PLACEHOLDER.</source>
        <translation>它需要只有 Kubernetes 集群才有的 %1。请以制品传递数据，或使用 dsl.WORKSPACE_PATH_PLACEHOLDER。</translation>
    </message>
    <message>
        <source>%1 runs without its settings for %2: %3.</source>
        <translation>%1 运行时不使用其针对 %2 的设置：%3。</translation>
    </message>
    <message>
        <source>The pipeline runs without its setting for %1: %2.</source>
        <translation>流水线运行时不使用其针对 %1 的设置：%2。</translation>
    </message>
    <message>
        <source>The selector %1 is not one that the SDK writes.</source>
        <translation>选择器 %1 不是 SDK 会写出的形式。</translation>
    </message>
    <message>
        <source>Its list of items</source>
        <translation>其项目列表</translation>
    </message>
    <message>
        <source>Name a model and one of its aliases, as in churn@champion.</source>
        <translation>请指定模型及其一个别名，例如 churn@champion。</translation>
    </message>
    <message>
        <source>`slice_margin` needs `slices`, the columns to slice by.</source>
        <translation>`slice_margin` 需要 `slices`，即用于切片的列。</translation>
    </message>
    <message>
        <source>A gate needs at least one requirement in `require`, or an alias to `beat`.</source>
        <translation>门禁至少需要 `require` 中的一项要求，或 `beat` 中的一个别名。</translation>
    </message>
    <message>
        <source>`%1` is for a gate that has an alias to `beat`.</source>
        <translation>`%1` 用于在 `beat` 中指定了别名的门禁。</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Scores a model on a table: metrics, curves, the confusion matrix and each row&apos;s prediction.</source>
        <translation>在表格上评估模型：指标、曲线、混淆矩阵和每行的预测。</translation>
    </message>
    <message>
        <source>The true values, in either table. By default actual, label, y_true or target.</source>
        <translation>真实值，可在任一表格中。默认为 actual、label、y_true 或 target。</translation>
    </message>
    <message>
        <source>The predicted class or value. By default prediction, predicted or y_pred.</source>
        <translation>预测的类别或数值。默认为 prediction、predicted 或 y_pred。</translation>
    </message>
    <message>
        <source>The positive class&apos;s probability. By default probability, or a column probability_CLASS for each class.</source>
        <translation>正类的概率。默认为 probability，或每个类别一列 probability_CLASS。</translation>
    </message>
    <message>
        <source>Found from the columns when not given.</source>
        <translation>未给出时根据各列判断。</translation>
    </message>
    <message>
        <source>Passes an evaluation on if it meets every requirement and beats an alias, and rejects the run if not.</source>
        <translation>评估满足所有要求并胜过别名时予以放行，否则拒绝此次运行。</translation>
    </message>
    <message>
        <source>Requirements such as roc_auc &gt;= 0.85. A metric that is not finite meets none.</source>
        <translation>要求，例如 roc_auc &gt;= 0.85。非有限值的指标不满足任何要求。</translation>
    </message>
    <message>
        <source>The confidence of the interval; 0.95 when not given.</source>
        <translation>区间的置信度；未给出时为 0.95。</translation>
    </message>
    <message>
        <source>With this, it is enough to be no worse by more than so much.</source>
        <translation>给出此值后，只要变差不超过这么多即可。</translation>
    </message>
    <message>
        <source>Rows that agree in these columns are resampled together. By default, those that the split kept together.</source>
        <translation>这些列取值相同的行一起重抽样。默认沿用划分时的分组。</translation>
    </message>
    <message>
        <source>Refuses a model that is clearly worse on any slice of these columns.</source>
        <translation>模型在这些列的任一切片上明显更差时予以拒绝。</translation>
    </message>
    <message>
        <source>How much worse a slice may be. By default `margin`, or 0.</source>
        <translation>切片允许变差的幅度。默认为 `margin` 或 0。</translation>
    </message>
    <message>
        <source>Columns to copy beside the predictions, such as an identifier.</source>
        <translation>要复制到预测旁边的列，例如标识符。</translation>
    </message>
    <message>
        <source>Copy all columns.</source>
        <translation>复制所有列。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be a name: use up to 100 letters, digits, &apos;_&apos; and &apos;-&apos;, not starting with &apos;-&apos;.</source>
        <translation>&apos;%1&apos; 不能作为名称：请使用最多 100 个字母、数字、&apos;_&apos; 和 &apos;-&apos;，且不以 &apos;-&apos; 开头。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be an alias: use up to 255 letters, digits, &apos;_&apos; and &apos;-&apos;, not starting with &apos;-&apos;.</source>
        <translation>&apos;%1&apos; 不能作为别名：请使用最多 255 个字母、数字、&apos;_&apos; 和 &apos;-&apos;，且不以 &apos;-&apos; 开头。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be an alias, because it already names a version.</source>
        <translation>&apos;%1&apos; 不能作为别名，因为它已经指代一个版本。</translation>
    </message>
    <message>
        <source>`%1` must be %2, not %3.%4</source>
        <translation>`%1` 必须是%2，而不是%3。%4</translation>
    </message>
    <message>
        <source> Remove the quotes.</source>
        <translation> 请去掉引号。</translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be a number, not &apos;%2&apos;.</source>
        <translation>参数 &apos;%1&apos; 必须是数字，而不是 &apos;%2&apos;。</translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be true or false, not &apos;%2&apos;.</source>
        <translation>参数 &apos;%1&apos; 必须是 true 或 false，而不是 &apos;%2&apos;。</translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; must be written like %2, not &apos;%3&apos;.</source>
        <translation>参数 &apos;%1&apos; 必须写成 %2 的形式，而不是 &apos;%3&apos;。</translation>
    </message>
    <message>
        <source>In %1, there is no &apos;%2&apos; in %3.</source>
        <translation>在 %1 中，%3 里没有 &apos;%2&apos;。</translation>
    </message>
    <message>
        <source>`%1` has no field &apos;%2&apos;.</source>
        <translation>`%1` 没有字段 &apos;%2&apos;。</translation>
    </message>
    <message>
        <source>The pipeline has no parameter &apos;%1&apos;.</source>
        <translation>流水线没有参数 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>${{ %1.%2 }} can be used only in a command&apos;s `run` and `env`.</source>
        <translation>${{ %1.%2 }} 只能用在命令的 `run` 和 `env` 中。</translation>
    </message>
    <message>
        <source>Unknown pipeline parameter &apos;%1&apos;.</source>
        <translation>未知的流水线参数 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>`item` exists only inside a group that has `for_each`.</source>
        <translation>`item` 只存在于带 `for_each` 的分组中。</translation>
    </message>
    <message>
        <source>Parameter &apos;%1&apos; has no value. Give it one with -p %1=VALUE.</source>
        <translation>参数 &apos;%1&apos; 没有值。请用 -p %1=VALUE 给出。</translation>
    </message>
    <message>
        <source>${{ %1 }} is bound as a value, so it cannot be a name or a part of quoted text. Join text with ||.</source>
        <translation>${{ %1 }} 作为值绑定，因此不能是名称或引号内文本的一部分。请用 || 拼接文本。</translation>
    </message>
    <message>
        <source>A query is one SELECT statement. Use WITH for the steps that lead up to it.</source>
        <translation>查询只能是一条 SELECT 语句。前置的步骤请用 WITH。</translation>
    </message>
    <message>
        <source>There is a step named &apos;%1&apos; already.</source>
        <translation>已有名为 &apos;%1&apos; 的步骤。</translation>
    </message>
    <message>
        <source>%1 cannot be renamed.</source>
        <translation>%1 无法重命名。</translation>
    </message>
    <message>
        <source>%1 does not fit on this wire, which carries %2.</source>
        <translation>%1 不适用于这条传递 %2 的连线。</translation>
    </message>
    <message>
        <source>This value already holds a placeholder.</source>
        <translation>此值已包含占位符。</translation>
    </message>
    <message>
        <source>A frame needs a title.</source>
        <translation>注释框需要标题。</translation>
    </message>
    <message>
        <source>Select one command or group to save as a component.</source>
        <translation>请选择一个命令或分组以保存为组件。</translation>
    </message>
    <message>
        <source>The clipboard holds no steps.</source>
        <translation>剪贴板中没有步骤。</translation>
    </message>
    <message>
        <source>Select the steps to fold.</source>
        <translation>请选择要折叠的步骤。</translation>
    </message>
    <message>
        <source>%1 lies between the selected steps, so it has to go into the group too.</source>
        <translation>%1 位于所选步骤之间，因此也必须放入分组。</translation>
    </message>
    <message>
        <source>%1 always runs, but a group starts only if nothing before it fails.</source>
        <translation>%1 总是运行，而分组只有在前面没有失败时才启动。</translation>
    </message>
    <message>
        <source>Rename %1 first: a group needs that name for itself.</source>
        <translation>请先重命名 %1：分组自身需要这个名称。</translation>
    </message>
    <message>
        <source>Select a group to unfold.</source>
        <translation>请选择要展开的分组。</translation>
    </message>
    <message>
        <source>The steps would lose the group&apos;s `%1`. Remove that first.</source>
        <translation>这些步骤会失去分组的 `%1`。请先移除它。</translation>
    </message>
    <message>
        <source>The steps would lose the group&apos;s value `%1`. Make it a pipeline parameter first.</source>
        <translation>这些步骤会失去分组的值 `%1`。请先把它设为流水线参数。</translation>
    </message>
    <message>
        <source>A pipeline file is a YAML map with `version: 1` and `steps`.</source>
        <translation>流水线文件是带 `version: 1` 和 `steps` 的 YAML 映射。</translation>
    </message>
    <message>
        <source>This Trainyard reads pipelines of version %1, not %2.</source>
        <translation>此 Trainyard 读取版本 %1 的流水线，而不是 %2。</translation>
    </message>
    <message>
        <source>Unknown key &apos;%1&apos;.</source>
        <translation>未知的键 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>`%1` must be a map of names to values, not %2.</source>
        <translation>`%1` 必须是从名称到值的映射，而不是%2。</translation>
    </message>
    <message>
        <source>`name` must be text, not %1.</source>
        <translation>`name` 必须是文本，而不是%1。</translation>
    </message>
    <message>
        <source>The pipeline has no steps.</source>
        <translation>流水线中没有步骤。</translation>
    </message>
    <message>
        <source>A pipeline may have %1 steps at most; this one has %2.</source>
        <translation>流水线最多可有 %1 个步骤；此流水线有 %2 个。</translation>
    </message>
    <message>
        <source>The pipeline has no step &apos;%1&apos;.</source>
        <translation>流水线没有步骤 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>A label is NAME or NAME=VALUE, unlike &apos;%1&apos;.</source>
        <translation>标签应为 NAME 或 NAME=VALUE，&apos;%1&apos; 不符合。</translation>
    </message>
    <message>
        <source>Adds a model to the registry as a new version, unless it is there already, and moves aliases to it.</source>
        <translation>把模型作为新版本加入注册表（已存在则不加），并把别名移到它上面。</translation>
    </message>
    <message>
        <source>The model&apos;s name in the registry.</source>
        <translation>模型在注册表中的名称。</translation>
    </message>
    <message>
        <source>Aliases to move to this version, such as champion.</source>
        <translation>要移到此版本的别名，例如 champion。</translation>
    </message>
    <message>
        <source>What sets this version apart.</source>
        <translation>此版本的特别之处。</translation>
    </message>
    <message>
        <source>Labels to find it by, each NAME or NAME=VALUE.</source>
        <translation>便于查找的标签，每个为 NAME 或 NAME=VALUE。</translation>
    </message>
    <message>
        <source>Give a `model`, or connect the input `version`.</source>
        <translation>请给出 `model`，或连接输入 `version`。</translation>
    </message>
    <message>
        <source>Serves a version or an alias at an endpoint. Settings that are not given stay as they are.</source>
        <translation>在端点上提供某个版本或别名的服务。未给出的设置保持不变。</translation>
    </message>
    <message>
        <source>The endpoint&apos;s name.</source>
        <translation>端点的名称。</translation>
    </message>
    <message>
        <source>NAME@ALIAS to follow, or NAME@VERSION, in place of the input `version`.</source>
        <translation>要跟随的 NAME@ALIAS，或 NAME@VERSION，代替输入 `version`。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be a name: a model&apos;s has up to %2 bytes, none of them &apos;/&apos;, &apos;@&apos; or &apos;:&apos;, and starts with neither &apos;-&apos;, &apos;.&apos; nor a space.</source>
        <translation>&apos;%1&apos; 不能作为名称：模型名称最多 %2 字节，不含 &apos;/&apos;、&apos;@&apos; 或 &apos;:&apos;，且不以 &apos;-&apos;、&apos;.&apos; 或空格开头。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a requirement. Write a metric, one of &gt;= &lt;= &gt; &lt; == != and a number, as in &apos;roc_auc &gt;= 0.85&apos;.</source>
        <translation>&apos;%1&apos; 不是一项要求。请写指标、&gt;= &lt;= &gt; &lt; == != 之一和一个数字，例如 &apos;roc_auc &gt;= 0.85&apos;。</translation>
    </message>
    <message>
        <source>Give either a `path` or the input `file`.</source>
        <translation>请给出 `path` 或输入 `file` 之一。</translation>
    </message>
    <message>
        <source>Give either `table` or `query`, not both.</source>
        <translation>`table` 和 `query` 只能给一个。</translation>
    </message>
    <message>
        <source>Choose one way to split, not %1.</source>
        <translation>请只选一种划分方式，而不是 %1。</translation>
    </message>
    <message>
        <source> and </source>
        <translation> 和 </translation>
    </message>
    <message>
        <source>train, validation and test must add up to 1, not %1.</source>
        <translation>train、validation 和 test 之和必须为 1，而不是 %1。</translation>
    </message>
    <message>
        <source>Your own code</source>
        <translation>你自己的代码</translation>
    </message>
    <message>
        <source>Brings a file or folder in as a versioned artifact.</source>
        <translation>把文件或文件夹作为带版本的制品引入。</translation>
    </message>
    <message>
        <source>The file or folder, which may be in s3:// or gs://.</source>
        <translation>文件或文件夹，可位于 s3:// 或 gs://。</translation>
    </message>
    <message>
        <source>`to` starts with s3:// or gs://.</source>
        <translation>`to` 应以 s3:// 或 gs:// 开头。</translation>
    </message>
    <message>
        <source>Copies an artifact to a bucket, through rclone.</source>
        <translation>通过 rclone 把制品复制到存储桶。</translation>
    </message>
    <message>
        <source>The object, or for a folder the prefix, in s3:// or gs://.</source>
        <translation>s3:// 或 gs:// 中的对象，文件夹则为前缀。</translation>
    </message>
    <message>
        <source>Runs your program in a scratch folder that holds a snapshot of its code.</source>
        <translation>在存有代码快照的临时文件夹中运行你的程序。</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Found from the content when not given.</source>
        <translation>未给出时根据内容判断。</translation>
    </message>
    <message>
        <source>Excel: the sheet. Not needed when only one has anything in it.</source>
        <translation>Excel：工作表。只有一张表有内容时无需给出。</translation>
    </message>
    <message>
        <source>Types for the columns whose type should not be inferred.</source>
        <translation>为不应自动推断类型的列指定类型。</translation>
    </message>
    <message>
        <source>The words that mean a missing value, in place of NA, n/a, null, NaN and spreadsheet errors.</source>
        <translation>表示缺失值的词，代替 NA、n/a、null、NaN 和电子表格错误值。</translation>
    </message>
    <message>
        <source>The decimal mark, for numbers such as 1,234 that allow both.</source>
        <translation>小数点符号，用于 1,234 这样有歧义的数字。</translation>
    </message>
    <message>
        <source>How dates are written, such as %d/%m/%Y.</source>
        <translation>日期的写法，例如 %d/%m/%Y。</translation>
    </message>
    <message>
        <source>The text&apos;s encoding, such as windows-1252 or utf-16.</source>
        <translation>文本的编码，例如 windows-1252 或 utf-16。</translation>
    </message>
    <message>
        <source>Whether double quotes enclose values.</source>
        <translation>值是否由双引号括起。</translation>
    </message>
    <message>
        <source>The row with the column names, from 1; 0 when there is none. Found when not given.</source>
        <translation>列名所在的行，从 1 起；没有则为 0。未给出时自动判断。</translation>
    </message>
    <message>
        <source>Rows to leave out below the header, such as units.</source>
        <translation>表头下方要略过的行数，例如单位行。</translation>
    </message>
    <message>
        <source>Rows to leave out at the end, such as totals.</source>
        <translation>末尾要略过的行数，例如合计行。</translation>
    </message>
    <message>
        <source>Whether a row may end early, with the rest missing.</source>
        <translation>是否允许行提前结束，其余视为缺失。</translation>
    </message>
    <message>
        <source>SQLite: the table or view. Not needed when there is only one.</source>
        <translation>SQLite：表或视图。只有一个时无需给出。</translation>
    </message>
    <message>
        <source>SQLite: a SELECT statement, in place of `table`.</source>
        <translation>SQLite：SELECT 语句，代替 `table`。</translation>
    </message>
    <message>
        <source>Passes a table on unchanged, or fails with every rule that it breaks.</source>
        <translation>原样传递表格，或失败并列出它违反的所有规则。</translation>
    </message>
    <message>
        <source>The fewest rows allowed.</source>
        <translation>允许的最少行数。</translation>
    </message>
    <message>
        <source>The most rows allowed.</source>
        <translation>允许的最多行数。</translation>
    </message>
    <message>
        <source>Columns that must exist.</source>
        <translation>必须存在的列。</translation>
    </message>
    <message>
        <source>Columns in which no value may be missing.</source>
        <translation>不得有缺失值的列。</translation>
    </message>
    <message>
        <source>Columns in which no value may occur twice.</source>
        <translation>不得有重复值的列。</translation>
    </message>
    <message>
        <source>The type that a column must have.</source>
        <translation>列必须具有的类型。</translation>
    </message>
    <message>
        <source>The least and greatest value of a column, as in {age: [0, 120]}; null leaves a side open.</source>
        <translation>列的最小值和最大值，例如 {age: [0, 120]}；null 表示该侧不限。</translation>
    </message>
    <message>
        <source>The only values that a column may have, as in {churn: [yes, no]}.</source>
        <translation>列只能取的值，例如 {churn: [yes, no]}。</translation>
    </message>
    <message>
        <source>Makes a table with a DuckDB query, in which each input is a table of that name.</source>
        <translation>用 DuckDB 查询生成表格，每个输入都是一张同名的表。</translation>
    </message>
    <message>
        <source>A SELECT statement. Pipeline parameters in it are bound as values.</source>
        <translation>SELECT 语句。其中的流水线参数作为值绑定。</translation>
    </message>
    <message>
        <source>Splits a table into training, validation and test rows; at random unless told otherwise.</source>
        <translation>把表格划分为训练、验证和测试行；默认随机划分。</translation>
    </message>
    <message>
        <source>The fraction for training: what the others leave, or 0.7 when none is given.</source>
        <translation>训练的比例：其他部分剩下的，都未给出时为 0.7。</translation>
    </message>
    <message>
        <source>The fraction for validation: its share of what is left, or 0.15 when none is given.</source>
        <translation>验证的比例：剩余部分中它的份额，都未给出时为 0.15。</translation>
    </message>
    <message>
        <source>The fraction for testing: its share of what is left, or 0.15 when none is given.</source>
        <translation>测试的比例：剩余部分中它的份额，都未给出时为 0.15。</translation>
    </message>
    <message>
        <source>Keeps the shares of this column&apos;s values the same in each part.</source>
        <translation>使此列各取值的占比在每个部分中相同。</translation>
    </message>
    <message>
        <source>Places each row by a hash of these columns, so that it keeps its side when the table grows.</source>
        <translation>按这些列的哈希分配每一行，表格增长时各行的归属不变。</translation>
    </message>
    <message>
        <source>The same seed gives the same rows.</source>
        <translation>相同的随机种子得到相同的行。</translation>
    </message>
    <message>
        <source>%1 has no parameter &apos;%2&apos;.</source>
        <translation>%1 没有参数 &apos;%2&apos;。</translation>
    </message>
    <message>
        <source>`%1` needs a value. %2</source>
        <translation>`%1` 需要一个值。%2</translation>
    </message>
    <message>
        <source>The path is empty.</source>
        <translation>路径为空。</translation>
    </message>
    <message>
        <source>`run` must be a list of the program and its arguments, such as [python3, train.py]. For a shell, write [sh, -c, &quot;...&quot;].</source>
        <translation>`run` 必须是程序及其参数的列表，例如 [python3, train.py]。要用 shell，请写 [sh, -c, &quot;...&quot;]。</translation>
    </message>
    <message>
        <source>`run` must start with a program.</source>
        <translation>`run` 必须以程序开头。</translation>
    </message>
    <message>
        <source>The variable &apos;%1&apos; needs a name without &apos;=&apos; and a single value.</source>
        <translation>变量 &apos;%1&apos; 需要不含 &apos;=&apos; 的名称和单个值。</translation>
    </message>
    <message>
        <source>Expected text, not %1. Put quotes around text that holds &apos;: &apos;.</source>
        <translation>应为文本，而不是%1。含有 &apos;: &apos; 的文本请加引号。</translation>
    </message>
    <message>
        <source>The step has no output &apos;%1&apos;.</source>
        <translation>步骤没有输出 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>The step needs `uses`, with one of: %1.</source>
        <translation>步骤需要 `uses`，取值为以下之一：%1。</translation>
    </message>
    <message>
        <source>Unknown step type %1.</source>
        <translation>未知的步骤类型 %1。</translation>
    </message>
    <message>
        <source> It belongs under `with`.</source>
        <translation> 它应放在 `with` 下。</translation>
    </message>
    <message>
        <source> It belongs under `compute`.</source>
        <translation> 它应放在 `compute` 下。</translation>
    </message>
    <message>
        <source> Only a command step has it.</source>
        <translation> 只有命令步骤才有它。</translation>
    </message>
    <message>
        <source> Only a group has it: put the step inside one.</source>
        <translation> 只有分组才有它：请把步骤放入分组。</translation>
    </message>
    <message>
        <source>%1 has no input &apos;%2&apos;.</source>
        <translation>%1 没有输入 &apos;%2&apos;。</translation>
    </message>
    <message>
        <source>The input &apos;%1&apos; is not connected.</source>
        <translation>输入 &apos;%1&apos; 未连接。</translation>
    </message>
    <message>
        <source>Unknown output type %1.</source>
        <translation>未知的输出类型 %1。</translation>
    </message>
    <message>
        <source>`image` is a container image, or one of: %1.</source>
        <translation>`image` 是容器镜像，或以下之一：%1。</translation>
    </message>
    <message>
        <source>`code` takes local files. Bring a bucket&apos;s in with a `file` step.</source>
        <translation>`code` 只接受本地文件。存储桶中的文件请用 `file` 步骤引入。</translation>
    </message>
    <message>
        <source>%1 and %2 would both be &apos;%3&apos; in the scratch folder.</source>
        <translation>%1 和 %2 在临时文件夹中都会是 &apos;%3&apos;。</translation>
    </message>
    <message>
        <source>How many times to try again after a failure.</source>
        <translation>失败后重试的次数。</translation>
    </message>
    <message>
        <source>How long to wait before the first retry.</source>
        <translation>首次重试前等待的时间。</translation>
    </message>
    <message>
        <source>Each further wait is this many times as long.</source>
        <translation>此后每次等待时间乘以此倍数。</translation>
    </message>
    <message>
        <source>The longest wait between attempts.</source>
        <translation>两次尝试之间的最长等待时间。</translation>
    </message>
    <message>
        <source>The longest that one attempt may take, such as 90s, 10m or 1h30m.</source>
        <translation>单次尝试的最长时间，例如 90s、10m 或 1h30m。</translation>
    </message>
    <message>
        <source>How long the step gets to end by itself after SIGTERM, before it is killed.</source>
        <translation>收到 SIGTERM 后，步骤在被强制终止前可自行结束的时间。</translation>
    </message>
    <message>
        <source>How long one of several workers may stay stopped by a signal before the attempt fails.</source>
        <translation>多个工作进程之一被信号暂停多久后，此次尝试即告失败。</translation>
    </message>
    <message>
        <source>False runs the step every time, as `always` does unless this is true.</source>
        <translation>为 false 时每次都运行该步骤；`always` 也是如此，除非此项为 true。</translation>
    </message>
    <message>
        <source>True runs the step even if those that it waits for fail; if it names none, after all others.</source>
        <translation>为 true 时，即使所等待的步骤失败也会运行；若未指定任何步骤，则在其他所有步骤之后运行。</translation>
    </message>
    <message>
        <source>Processes that work together, for the network trainers and command.</source>
        <translation>协同工作的进程数，用于网络训练器和 command。</translation>
    </message>
    <message>
        <source>Memory reserved for each worker, such as 512MB or 4GiB. It is not a limit.</source>
        <translation>为每个工作进程预留的内存，例如 512MB 或 4GiB。这不是上限。</translation>
    </message>
    <message>
        <source>Of the steps that wait, those with a higher one start first.</source>
        <translation>在等待的步骤中，此值较高的先启动。</translation>
    </message>
    <message>
        <source>Where the step runs: local, or the name of a target.</source>
        <translation>步骤的运行位置：local 或某个计算目标的名称。</translation>
    </message>
    <message>
        <source>Machines of the target that the workers are spread over.</source>
        <translation>工作进程分布在目标的多少台机器上。</translation>
    </message>
    <message>
        <source>How the workers combine their gradients.</source>
        <translation>工作进程合并梯度的方式。</translation>
    </message>
    <message>
        <source>Parameter servers or reducers, for those strategies.</source>
        <translation>参数服务器或归约服务器的数量，用于相应的策略。</translation>
    </message>
    <message>
        <source>Parameter servers apply each worker&apos;s gradient as it comes, without waiting for the others.</source>
        <translation>参数服务器收到每个工作进程的梯度后立即应用，不等待其他进程。</translation>
    </message>
    <message>
        <source>The input &apos;%1&apos; is a %2, not a list of artifacts. For a value, write ${{ steps.%3 }}.</source>
        <translation>输入 &apos;%1&apos; 是 %2，不是制品列表。要引用值，请写 ${{ steps.%3 }}。</translation>
    </message>
    <message>
        <source>Connect the outputs to choose from.</source>
        <translation>请连接可供选择的输出。</translation>
    </message>
    <message>
        <source>The inputs must be of one type, not %1 and %2.</source>
        <translation>各输入必须是同一类型，而不是 %1 和 %2。</translation>
    </message>
    <message>
        <source>In a group, that name stands for the group&apos;s own ports.</source>
        <translation>在分组中，该名称代表分组自身的端口。</translation>
    </message>
    <message>
        <source>A ${{ is not closed with }}. For a literal one, write $${{.</source>
        <translation>有一个 ${{ 没有用 }} 闭合。要写字面量，请用 $${{。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a placeholder: write params.NAME, inputs.PORT, outputs.PORT, steps.STEP.PORT, item, status.STEP or run.FIELD between the braces.</source>
        <translation>&apos;%1&apos; 不是占位符：请在花括号中写 params.NAME、inputs.PORT、outputs.PORT、steps.STEP.PORT、item、status.STEP 或 run.FIELD。</translation>
    </message>
    <message>
        <source>What is wired to the group from outside.</source>
        <translation>从外部连到分组的内容。</translation>
    </message>
    <message>
        <source>What the group passes on. A loop collects it from every iteration.</source>
        <translation>分组传出的内容。循环会从每次迭代中收集它。</translation>
    </message>
    <message>
        <source>`classes` names the codes in `labels`, which is not given.</source>
        <translation>`classes` 为 `labels` 中的编码命名，但后者未给出。</translation>
    </message>
    <message>
        <source>`size` is one number, or a width and a height.</source>
        <translation>`size` 是一个数，或宽和高。</translation>
    </message>
    <message>
        <source>`patience` needs the input `validation`.</source>
        <translation>`patience` 需要输入 `validation`。</translation>
    </message>
    <message>
        <source>`freeze` needs a `module`.</source>
        <translation>`freeze` 需要 `module`。</translation>
    </message>
    <message>
        <source>`dropout` goes with `hidden`. Put a dropout layer in `layers` instead.</source>
        <translation>`dropout` 与 `hidden` 搭配使用。请改为在 `layers` 中加入 dropout 层。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; works on images, so it belongs in train.images, before any dense or global_pool layer.</source>
        <translation>&apos;%1&apos; 作用于图像，因此应放在 train.images 中，且在所有 dense 或 global_pool 层之前。</translation>
    </message>
    <message>
        <source>When not given: classification for text, booleans, two values or up to 20 recurring whole numbers, else regression.</source>
        <translation>未给出时：文本、布尔值、两种取值或不超过 20 个反复出现的整数为分类，否则为回归。</translation>
    </message>
    <message>
        <source>Whether each class weighs the same in the loss, however rare it is.</source>
        <translation>是否让每个类别在损失中权重相同，无论它多么少见。</translation>
    </message>
    <message>
        <source>How much a row of a class counts, as in {yes: 3}. Others count 1.</source>
        <translation>某类别每行的权重，例如 {yes: 3}。其他类别为 1。</translation>
    </message>
    <message>
        <source>Columns not to learn from.</source>
        <translation>不用于学习的列。</translation>
    </message>
    <message>
        <source>Columns whose numbers are codes rather than quantities.</source>
        <translation>其数字是编码而非数量的列。</translation>
    </message>
    <message>
        <source>How many of a column&apos;s commonest values get an input of their own.</source>
        <translation>一列中最常见的多少个取值拥有单独的输入。</translation>
    </message>
    <message>
        <source>Passes over the training rows. With validation rows, the best epoch&apos;s weights are kept.</source>
        <translation>遍历训练行的轮数。有验证行时保留最佳一轮的权重。</translation>
    </message>
    <message>
        <source>Rows in a step, over all workers together.</source>
        <translation>每步的行数，为所有工作进程的总和。</translation>
    </message>
    <message>
        <source>The optimiser&apos;s step size.</source>
        <translation>优化器的步长。</translation>
    </message>
    <message>
        <source>When not given, 0.01 for adamw and 0 for sgd.</source>
        <translation>未给出时，adamw 为 0.01，sgd 为 0。</translation>
    </message>
    <message>
        <source>Stops after this many epochs without a better validation loss.</source>
        <translation>验证损失连续这么多轮没有改善后停止。</translation>
    </message>
    <message>
        <source>How gradients change the weights.</source>
        <translation>梯度更新权重的方式。</translation>
    </message>
    <message>
        <source>For sgd.</source>
        <translation>用于 sgd。</translation>
    </message>
    <message>
        <source>Whether and how the learning rate falls to 0 over the training.</source>
        <translation>学习率是否以及如何在训练中降到 0。</translation>
    </message>
    <message>
        <source>Steps in which the learning rate first rises from 0.</source>
        <translation>学习率从 0 开始上升的步数。</translation>
    </message>
    <message>
        <source>Ends after this many steps, even within an epoch.</source>
        <translation>达到这么多步后结束，即使一轮尚未完成。</translation>
    </message>
    <message>
        <source>Scales a step&apos;s gradients down to this norm if theirs is greater.</source>
        <translation>一步的梯度范数超过此值时，将其缩小到此值。</translation>
    </message>
    <message>
        <source>Splits each worker&apos;s part of a batch into this many passes, which need less memory.</source>
        <translation>把每个工作进程的那部分批次分成这么多次计算，以减少内存占用。</translation>
    </message>
    <message>
        <source>On a GPU, first finds and reports the largest batch that fits.</source>
        <translation>在 GPU 上先找出并报告能容纳的最大批次。</translation>
    </message>
    <message>
        <source>A TorchScript file to fine-tune. Any `layers` follow it.</source>
        <translation>要微调的 TorchScript 文件。`layers` 接在它之后。</translation>
    </message>
    <message>
        <source>The module&apos;s parameters or submodules that stay as they are.</source>
        <translation>模块中保持不变的参数或子模块。</translation>
    </message>
    <message>
        <source>The time between checkpoints.</source>
        <translation>检查点之间的时间间隔。</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>The same seed gives the same model.</source>
        <translation>相同的随机种子得到相同的模型。</translation>
    </message>
    <message>
        <source>Reads a folder for each class, or IDX files, into a table of file, label and image.</source>
        <translation>把每类一个的文件夹或 IDX 文件读成包含文件、标签和图像的表格。</translation>
    </message>
    <message>
        <source>The folder, or the IDX file of images, unless the input `file` is connected.</source>
        <translation>文件夹或图像的 IDX 文件（未连接输入 `file` 时）。</translation>
    </message>
    <message>
        <source>IDX: the file of labels.</source>
        <translation>IDX：标签文件。</translation>
    </message>
    <message>
        <source>IDX: names for the labels 0, 1 and so on.</source>
        <translation>IDX：标签 0、1 等的名称。</translation>
    </message>
    <message>
        <source>Stretches every image to this side, or this width and height.</source>
        <translation>把每张图像缩放到此边长，或此宽和高。</translation>
    </message>
    <message>
        <source>False makes the images grey. When not given, colour if any file is.</source>
        <translation>为 false 时转为灰度图。未给出时，只要有彩色文件就用彩色。</translation>
    </message>
    <message>
        <source>Trains a neural network on a table, for classification or regression.</source>
        <translation>在表格上训练神经网络，用于分类或回归。</translation>
    </message>
    <message>
        <source>The column to predict.</source>
        <translation>要预测的列。</translation>
    </message>
    <message>
        <source>The width of each hidden layer.</source>
        <translation>每个隐藏层的宽度。</translation>
    </message>
    <message>
        <source>The share of hidden units dropped in each step.</source>
        <translation>每步丢弃的隐藏单元比例。</translation>
    </message>
    <message>
        <source>In place of `hidden`: layers such as dense 64, batch_norm, relu and dropout 0.1.</source>
        <translation>代替 `hidden`：dense 64、batch_norm、relu、dropout 0.1 等层。</translation>
    </message>
    <message>
        <source>Trains convolutional or residual layers on images, or fine-tunes a module.</source>
        <translation>在图像上训练卷积层或残差层，或微调模块。</translation>
    </message>
    <message>
        <source>The column with the images.</source>
        <translation>图像所在的列。</translation>
    </message>
    <message>
        <source>Layers such as conv 32, residual 64 stride=2, batch_norm, relu, max_pool, dropout 0.25 and dense 128. When not given, two convolutions and a dense layer.</source>
        <translation>conv 32、residual 64 stride=2、batch_norm、relu、max_pool、dropout 0.25、dense 128 等层。未给出时为两个卷积层和一个全连接层。</translation>
    </message>
    <message>
        <source>Whether training mirrors half of the images, left to right.</source>
        <translation>训练时是否将一半图像左右翻转。</translation>
    </message>
    <message>
        <source>Training moves each image by up to this many pixels each way.</source>
        <translation>训练时每张图像在各方向最多平移这么多像素。</translation>
    </message>
    <message>
        <source>Trains boosted trees on a table with XGBoost, for classification or regression.</source>
        <translation>用 XGBoost 在表格上训练提升树，用于分类或回归。</translation>
    </message>
    <message>
        <source>Rounds of boosting. With validation rows, those up to the best are kept.</source>
        <translation>提升的轮数。有验证行时保留到最佳一轮为止。</translation>
    </message>
    <message>
        <source>Of a tree.</source>
        <translation>指单棵树。</translation>
    </message>
    <message>
        <source>What each tree&apos;s correction is multiplied by.</source>
        <translation>每棵树的修正量所乘的系数。</translation>
    </message>
    <message>
        <source>Stops after this many rounds without a better validation loss.</source>
        <translation>验证损失连续这么多轮没有改善后停止。</translation>
    </message>
    <message>
        <source>The share of the rows that each tree sees.</source>
        <translation>每棵树使用的行的比例。</translation>
    </message>
    <message>
        <source>The share of the inputs that each tree sees.</source>
        <translation>每棵树使用的输入的比例。</translation>
    </message>
    <message>
        <source>The least sum of second derivatives in a leaf.</source>
        <translation>叶节点中二阶导数之和的最小值。</translation>
    </message>
    <message>
        <source>The penalty on the squares of the leaves&apos; values.</source>
        <translation>对叶节点取值平方的惩罚。</translation>
    </message>
    <message>
        <source>These steps cannot run without Podman or Docker, because their programs are inside their images: %1.</source>
        <translation>这些步骤的程序在其镜像中，没有 Podman 或 Docker 无法运行：%1。</translation>
    </message>
    <message>
        <source>The %1 goes from %2 to %3, so it cannot be &apos;%4&apos;.</source>
        <translation>%1的范围是 %2 至 %3，不能是 &apos;%4&apos;。</translation>
    </message>
    <message>
        <source>The %1 &apos;%2&apos; should look like 5, 1-5, 1,3,5, * or */5.</source>
        <translation>%1 &apos;%2&apos; 应形如 5、1-5、1,3,5、* 或 */5。</translation>
    </message>
    <message>
        <source>The step in the %1 &apos;%2&apos; must be from 1 to %3.</source>
        <translation>%1 &apos;%2&apos; 中的步长必须在 1 至 %3 之间。</translation>
    </message>
    <message>
        <source>The %1 &apos;%2&apos; runs backwards. Write it as two ranges with a comma.</source>
        <translation>%1 &apos;%2&apos; 是倒序的。请写成用逗号分隔的两个范围。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a schedule.</source>
        <translation>&apos;%1&apos; 不是计划。</translation>
    </message>
    <message>
        <source>A cron expression has five fields: minute, hour, day of the month, month and day of the week, as in &apos;30 6 * * mon-fri&apos;. This one has %1.</source>
        <translation>Cron 表达式有五个字段：分钟、小时、日期、月份和星期，例如 &apos;30 6 * * mon-fri&apos;。此表达式有 %1 个。</translation>
    </message>
    <message>
        <source>minute</source>
        <translation>分钟</translation>
    </message>
    <message>
        <source>hour</source>
        <translation>小时</translation>
    </message>
    <message>
        <source>day of the month</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>month</source>
        <translation>月份</translation>
    </message>
    <message>
        <source>day of the week</source>
        <translation>星期</translation>
    </message>
    <message>
        <source>&apos;%1&apos; never comes: those months have no such day.</source>
        <translation>&apos;%1&apos; 永远不会到来：这些月份没有这一天。</translation>
    </message>
    <message>
        <source>The schedule has no further time.</source>
        <translation>计划没有后续的时间。</translation>
    </message>
    <message>
        <source>`%1` is needed. %2</source>
        <translation>需要 `%1`。%2</translation>
    </message>
    <message>
        <source>`%1` is a number from 0 to 1000000, not &apos;%2&apos;.</source>
        <translation>`%1` 是 0 至 1000000 的数字，而不是 &apos;%2&apos;。</translation>
    </message>
    <message>
        <source>A trigger of the kind %1 has no `%2`.</source>
        <translation>%1 类触发器没有 `%2`。</translation>
    </message>
    <message>
        <source>The trigger was made by a newer version of Trainyard.</source>
        <translation>此触发器由更新版本的 Trainyard 创建。</translation>
    </message>
    <message>
        <source>Give the whole path of the pipeline&apos;s file.</source>
        <translation>请给出流水线文件的完整路径。</translation>
    </message>
    <message>
        <source>The schedule has two time zones: %1 and %2.</source>
        <translation>计划有两个时区：%1 和 %2。</translation>
    </message>
    <message>
        <source>A schedule needs a time zone. This machine&apos;s is %1.</source>
        <translation>计划需要时区。本机的时区是 %1。</translation>
    </message>
    <message>
        <source>On a schedule</source>
        <translation>按计划</translation>
    </message>
    <message>
        <source>Cron expression</source>
        <translation>Cron 表达式</translation>
    </message>
    <message>
        <source>Minute, hour, day of the month, month and day of the week, as in 30 6 * * mon-fri.</source>
        <translation>分钟、小时、日期、月份和星期，例如 30 6 * * mon-fri。</translation>
    </message>
    <message>
        <source>Time zone</source>
        <translation>时区</translation>
    </message>
    <message>
        <source>UTC or a place, such as Europe/Berlin.</source>
        <translation>UTC 或地点，例如 Europe/Berlin。</translation>
    </message>
    <message>
        <source>Missed times</source>
        <translation>错过的时间</translation>
    </message>
    <message>
        <source>After the machine was off or asleep: run the latest time, all of them (up to 100), or none.</source>
        <translation>机器关机或休眠之后：运行最近一次、全部运行（最多 100 次）或都不运行。</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>A pattern is for a file&apos;s name, so it cannot have a &apos;/&apos;.</source>
        <translation>模式用于匹配文件名，因此不能包含 &apos;/&apos;。</translation>
    </message>
    <message>
        <source>When a file arrives</source>
        <translation>文件到达时</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Each new file in it starts one run.</source>
        <translation>其中的每个新文件启动一次运行。</translation>
    </message>
    <message>
        <source>File names</source>
        <translation>文件名</translation>
    </message>
    <message>
        <source>A pattern such as *.csv.</source>
        <translation>模式，例如 *.csv。</translation>
    </message>
    <message>
        <source>Quiet seconds</source>
        <translation>静止秒数</translation>
    </message>
    <message>
        <source>How long a file that is written in place must stay unchanged. One that is renamed in counts at once.</source>
        <translation>就地写入的文件必须保持不变的时间。通过重命名移入的文件立即生效。</translation>
    </message>
    <message>
        <source>Loop limit</source>
        <translation>循环上限</translation>
    </message>
    <message>
        <source>Pause when files have appeared during this many of its own runs in a row; 0 for never.</source>
        <translation>连续这么多次自身的运行期间都出现新文件时暂停；0 表示从不。</translation>
    </message>
    <message>
        <source>Existing files</source>
        <translation>已有文件</translation>
    </message>
    <message>
        <source>Also run for the files that are there already.</source>
        <translation>对已经存在的文件也运行。</translation>
    </message>
    <message>
        <source>A new file %1/%2</source>
        <translation>新文件 %1/%2</translation>
    </message>
    <message>
        <source>When an object arrives in a bucket</source>
        <translation>对象到达存储桶时</translation>
    </message>
    <message>
        <source>Bucket</source>
        <translation>存储桶</translation>
    </message>
    <message>
        <source>s3://BUCKET/PREFIX or gs://BUCKET/PREFIX. Each new or changed object below it starts one run.</source>
        <translation>s3://BUCKET/PREFIX 或 gs://BUCKET/PREFIX。其下每个新增或更改的对象启动一次运行。</translation>
    </message>
    <message>
        <source>Object names</source>
        <translation>对象名</translation>
    </message>
    <message>
        <source>Seconds between looks</source>
        <translation>检查间隔秒数</translation>
    </message>
    <message>
        <source>Each look lists the whole prefix.</source>
        <translation>每次检查都会列出整个前缀。</translation>
    </message>
    <message>
        <source>A new object %1/%2</source>
        <translation>新对象 %1/%2</translation>
    </message>
    <message>
        <source>When a pipeline succeeds</source>
        <translation>流水线成功时</translation>
    </message>
    <message>
        <source>After pipeline</source>
        <translation>前置流水线</translation>
    </message>
    <message>
        <source>The other pipeline&apos;s name, or the path of its file.</source>
        <translation>另一条流水线的名称或其文件路径。</translation>
    </message>
    <message>
        <source>A success of %1</source>
        <translation>%1 成功</translation>
    </message>
    <message>
        <source>Write the alias as MODEL@ALIAS, such as churn@champion.</source>
        <translation>请把别名写成 MODEL@ALIAS，例如 churn@champion。</translation>
    </message>
    <message>
        <source>When an alias moves</source>
        <translation>别名移动时</translation>
    </message>
    <message>
        <source>Alias</source>
        <translation>别名</translation>
    </message>
    <message>
        <source>MODEL@ALIAS, such as churn@champion.</source>
        <translation>MODEL@ALIAS，例如 churn@champion。</translation>
    </message>
    <message>
        <source>A move of %1</source>
        <translation>%1 移动</translation>
    </message>
    <message>
        <source>When an endpoint&apos;s requests drift</source>
        <translation>端点的请求漂移时</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>端点</translation>
    </message>
    <message>
        <source>Each alert of skew or drift at it starts one run.</source>
        <translation>它的每个偏差或漂移告警启动一次运行。</translation>
    </message>
    <message>
        <source>An alert at %1</source>
        <translation>%1 告警</translation>
    </message>
    <message>
        <source>When a webhook is called</source>
        <translation>Webhook 被调用时</translation>
    </message>
    <message>
        <source>A call of its webhook</source>
        <translation>其 Webhook 被调用</translation>
    </message>
    <message>
        <source>There is no kind of trigger &apos;%1&apos;.</source>
        <translation>没有 &apos;%1&apos; 这种触发器。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be the name of a flag. Use letters, digits, &apos;_&apos;, &apos;-&apos; and &apos;.&apos;, without the leading dashes.</source>
        <translation>&apos;%1&apos; 不能作为命令行选项名。请使用字母、数字、&apos;_&apos;、&apos;-&apos; 和 &apos;.&apos;，不带开头的短横线。</translation>
    </message>
    <message>
        <source>`%1` cannot be tuned: all trials must solve one problem, from the same files.</source>
        <translation>`%1` 不能调优：所有试验必须用相同的文件解决同一个问题。</translation>
    </message>
    <message>
        <source>`%1` needs a range, as in {min: 1, max: 9}, or a list of values.</source>
        <translation>`%1` 需要一个范围（如 {min: 1, max: 9}）或取值列表。</translation>
    </message>
    <message>
        <source>`%1` is of the type %2, which has no &apos;%3&apos;.</source>
        <translation>`%1` 的类型是 %2，没有 &apos;%3&apos;。</translation>
    </message>
    <message>
        <source>`%1` needs `min` and `max`, or `values`.</source>
        <translation>`%1` 需要 `min` 和 `max`，或 `values`。</translation>
    </message>
    <message>
        <source>`%1` must lie between -1e15 and 1e15.</source>
        <translation>`%1` 必须在 -1e15 和 1e15 之间。</translation>
    </message>
    <message>
        <source>`%1` is %2, so it cannot take this range. Give it `values`.</source>
        <translation>`%1` 是%2，不能使用此范围。请给出 `values`。</translation>
    </message>
    <message>
        <source>The `min` of `%1` must be less than its `max`.</source>
        <translation>`%1` 的 `min` 必须小于其 `max`。</translation>
    </message>
    <message>
        <source>On a log scale, the `min` of `%1` must be more than 0.</source>
        <translation>使用对数刻度时，`%1` 的 `min` 必须大于 0。</translation>
    </message>
    <message>
        <source>One of the values of `%1` is empty.</source>
        <translation>`%1` 有一个取值为空。</translation>
    </message>
    <message>
        <source>`%1` needs a list of 1 to %2 `values`.</source>
        <translation>`%1` 需要含 1 至 %2 项的 `values` 列表。</translation>
    </message>
    <message>
        <source>`%1` has the value %2 twice.</source>
        <translation>`%1` 的取值 %2 出现了两次。</translation>
    </message>
    <message>
        <source>Tuning must not see the test split, but this step takes %1.</source>
        <translation>调优不得接触测试集，但此步骤使用了 %1。</translation>
    </message>
    <message>
        <source>Tuning must not see the test split, but %1 reaches this step through &apos;%2&apos;.</source>
        <translation>调优不得接触测试集，但 %1 经由 &apos;%2&apos; 到达了此步骤。</translation>
    </message>
    <message>
        <source> Judge the trials by validation rows.</source>
        <translation> 请用验证行评判试验。</translation>
    </message>
    <message>
        <source>Tuning must not see the test split, but this step depends on all of %1, which includes the rows of %2.test. Use %2.train and %2.validation.</source>
        <translation>调优不得接触测试集，但此步骤依赖整个 %1，其中包含 %2.test 的行。请使用 %2.train 和 %2.validation。</translation>
    </message>
    <message>
        <source>Whether lower or higher is better.</source>
        <translation>越低越好还是越高越好。</translation>
    </message>
    <message>
        <source>The name under which the program reports what trials are judged by.</source>
        <translation>程序上报试验评判指标时使用的名称。</translation>
    </message>
    <message>
        <source>Which of a trial&apos;s reports is its result.</source>
        <translation>以试验的哪次上报作为其结果。</translation>
    </message>
    <message>
        <source>What the trials are judged by.</source>
        <translation>评判试验的指标。</translation>
    </message>
    <message>
        <source>When not given, it follows from the metric.</source>
        <translation>未给出时由指标决定。</translation>
    </message>
    <message>
        <source>tpe is Bayesian: it learns from the trials so far.</source>
        <translation>tpe 是贝叶斯方法：它从已有的试验中学习。</translation>
    </message>
    <message>
        <source>When not given, 20, or the whole of a grid.</source>
        <translation>未给出时为 20，或整个网格。</translation>
    </message>
    <message>
        <source>Trials at a time, as far as the queue has room.</source>
        <translation>同时进行的试验数，以队列容量为限。</translation>
    </message>
    <message>
        <source>median stops a trial that is behind most of the finished ones.</source>
        <translation>median 会停止落后于多数已完成试验的试验。</translation>
    </message>
    <message>
        <source>Reports before a trial may be stopped. When not given, a fifth of the usual number.</source>
        <translation>试验可被停止前的上报次数。未给出时为通常次数的五分之一。</translation>
    </message>
    <message>
        <source>With more failed trials, the step fails. When not given, half of them.</source>
        <translation>失败的试验超过此数时步骤失败。未给出时为总数的一半。</translation>
    </message>
    <message>
        <source>Of the search.</source>
        <translation>用于搜索。</translation>
    </message>
    <message>
        <source>`hidden` has no effect beside `layers` or a `module`.</source>
        <translation>有 `layers` 或 `module` 时 `hidden` 不起作用。</translation>
    </message>
    <message>
        <source>`tune` needs a `space` of 1 to %1 parameters, as in learning_rate: {min: 0.001, max: 0.1}.</source>
        <translation>`tune` 需要含 1 至 %1 个参数的 `space`，例如 learning_rate: {min: 0.001, max: 0.1}。</translation>
    </message>
    <message>
        <source>In a grid, the range of `%1` needs a number of `points`.</source>
        <translation>在网格中，`%1` 的范围需要给出 `points`。</translation>
    </message>
    <message>
        <source>The grid has %1 combinations, which is more than %2 trials. Make it smaller, or use another search.</source>
        <translation>网格有 %1 种组合，超过了 %2 次试验。请缩小网格，或改用其他搜索方式。</translation>
    </message>
    <message>
        <source>Only a training step or a command can be tuned.</source>
        <translation>只有训练步骤或命令可以调优。</translation>
    </message>
    <message>
        <source>baseOutputDirectory is not used: what goes into AIP_MODEL_DIR is the output `model`.</source>
        <translation>不使用 baseOutputDirectory：写入 AIP_MODEL_DIR 的内容即输出 `model`。</translation>
    </message>
    <message>
        <source>`%1` must be a list, not %2.</source>
        <translation>`%1` 必须是列表，而不是%2。</translation>
    </message>
    <message>
        <source>`workerPoolSpecs` must be a list of one to four pools: the primary, workers, servers and evaluators.</source>
        <translation>`workerPoolSpecs` 必须是一至四个池的列表：主进程、工作进程、服务器和评估器。</translation>
    </message>
    <message>
        <source>The first pool is the primary, and must have exactly one replica.</source>
        <translation>第一个池是主进程，必须恰好有一个副本。</translation>
    </message>
    <message>
        <source>The Reduction Server pool is left out: the workers all-reduce among themselves.</source>
        <translation>已略去 Reduction Server 池：工作进程之间自行 all-reduce。</translation>
    </message>
    <message>
        <source>nfsMounts are not mounted.</source>
        <translation>不会挂载 nfsMounts。</translation>
    </message>
    <message>
        <source>A pool needs either a containerSpec or a pythonPackageSpec.</source>
        <translation>池需要 containerSpec 或 pythonPackageSpec 之一。</translation>
    </message>
    <message>
        <source>TPUs cannot be used here.</source>
        <translation>这里无法使用 TPU。</translation>
    </message>
    <message>
        <source>Images are not run here, so the image&apos;s entry point is unknown. Give it as `command`, such as [python3, train.py].</source>
        <translation>这里不运行镜像，因此不知道其入口点。请用 `command` 给出，例如 [python3, train.py]。</translation>
    </message>
    <message>
        <source>A pythonPackageSpec needs a pythonModule, such as trainer.task.</source>
        <translation>pythonPackageSpec 需要 pythonModule，例如 trainer.task。</translation>
    </message>
    <message>
        <source>packageUris are not installed: the source of %1 must lie beside the job file.</source>
        <translation>不会安装 packageUris：%1 的源代码必须放在作业文件旁边。</translation>
    </message>
    <message>
        <source>The image %1 is not used: the job runs with this machine&apos;s programs, in a copy of the job file&apos;s folder.</source>
        <translation>不使用镜像 %1：作业用本机的程序，在作业文件所在文件夹的副本中运行。</translation>
    </message>
    <message>
        <source>No bucket is mounted or signed in to for %1.</source>
        <translation>没有为 %1 挂载或登录存储桶。</translation>
    </message>
    <message>
        <source>A wire joins an output to an input.</source>
        <translation>连线应从输出连到输入。</translation>
    </message>
    <message>
        <source>A step cannot feed itself.</source>
        <translation>步骤不能连接到自身。</translation>
    </message>
    <message>
        <source>That would make a cycle: %1 already feeds %2.</source>
        <translation>这样会形成环：%1 已经连向 %2。</translation>
    </message>
    <message>
        <source>Wrong type: this input takes %1, but %2 gives %3.</source>
        <translation>类型错误：此输入接受 %1，而 %2 给出 %3。</translation>
    </message>
    <message>
        <source>It is not a YAML map.</source>
        <translation>它不是 YAML 映射。</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>Mend the file&apos;s text first. %1</source>
        <translation>请先修正文件的文本。%1</translation>
    </message>
    <message>
        <source>That change would break the file. %1</source>
        <translation>该更改会破坏文件。%1</translation>
    </message>
    <message>
        <source>This is a Vertex AI job file, which can only be edited as text.</source>
        <translation>这是 Vertex AI 作业文件，只能作为文本编辑。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; comes from a YAML merge. Rename it in the file&apos;s text.</source>
        <translation>&apos;%1&apos; 来自 YAML 合并。请在文件的文本中重命名。</translation>
    </message>
    <message>
        <source>The file must be UTF-8 text, but this line is not (%1).</source>
        <translation>文件必须是 UTF-8 文本，但此行不是（%1）。</translation>
    </message>
    <message>
        <source>This is not valid YAML: %1.</source>
        <translation>这不是有效的 YAML：%1。</translation>
    </message>
    <message>
        <source>This line is indented with a tab. YAML needs spaces.</source>
        <translation>此行用制表符缩进。YAML 需要空格。</translation>
    </message>
    <message>
        <source> Line %1 has a no-break space, which YAML does not take for a space.</source>
        <translation> 第 %1 行有不换行空格，YAML 不把它当作空格。</translation>
    </message>
    <message>
        <source> Inside [ ] or { }, put quotes around ${{ }}.</source>
        <translation> 在 [ ] 或 { } 中，请给 ${{ }} 加引号。</translation>
    </message>
    <message>
        <source> The part that it belongs to starts on line %1.</source>
        <translation> 它所属的部分从第 %1 行开始。</translation>
    </message>
    <message>
        <source>Values may be nested %1 levels deep at most.</source>
        <translation>值最多嵌套 %1 层。</translation>
    </message>
    <message>
        <source>Text must not hold a zero byte.</source>
        <translation>文本不得包含零字节。</translation>
    </message>
    <message>
        <source>A key must be plain text. A parameter is written ${{ params.NAME }}.</source>
        <translation>键必须是纯文本。参数应写作 ${{ params.NAME }}。</translation>
    </message>
    <message>
        <source>Duplicate key &apos;%1&apos;; it is first given on line %2.</source>
        <translation>重复的键 &apos;%1&apos;；它首次出现在第 %2 行。</translation>
    </message>
    <message>
        <source>Only maps can be merged with &lt;&lt;.</source>
        <translation>只有映射可以用 &lt;&lt; 合并。</translation>
    </message>
    <message>
        <source>There is no anchor &apos;&amp;%1&apos; above. If this is text, put quotes around it.</source>
        <translation>上文没有锚点 &apos;&amp;%1&apos;。如果这是文本，请加引号。</translation>
    </message>
    <message>
        <source>With its aliases expanded, the file has more than %1 values.</source>
        <translation>展开别名后，文件的值超过 %1 个。</translation>
    </message>
    <message>
        <source>A pipeline file holds one YAML document; another starts here.</source>
        <translation>流水线文件只能包含一个 YAML 文档；这里开始了另一个。</translation>
    </message>
    <message>
        <source>A pipeline file may have %1 MB at most.</source>
        <translation>流水线文件最大为 %1 MB。</translation>
    </message>
    <message>
        <source>Setup</source>
        <translation>准备命令</translation>
    </message>
    <message>
        <source>A line for a bash login shell on each node, before a step starts, such as: . venv/bin/activate</source>
        <translation>步骤启动前在每个节点的 bash 登录 shell 中执行的一行命令，例如：. venv/bin/activate</translation>
    </message>
    <message>
        <source>Programs</source>
        <translation>程序</translation>
    </message>
    <message>
        <source>A folder on the nodes with Trainyard&apos;s agent and workers. Without it, this machine&apos;s are sent</source>
        <translation>节点上存放 Trainyard 代理和工作程序的文件夹。未给出时发送本机的程序</translation>
    </message>
    <message>
        <source>Interface</source>
        <translation>网络接口</translation>
    </message>
    <message>
        <source>The network interface between nodes, such as ib0. Without it, one that all are on</source>
        <translation>节点之间的网络接口，例如 ib0。未给出时使用所有节点共有的接口</translation>
    </message>
    <message>
        <source>There is no kind of target &apos;%1&apos;.</source>
        <translation>没有 &apos;%1&apos; 这种计算目标。</translation>
    </message>
    <message>
        <source>A target&apos;s `settings` must be an object.</source>
        <translation>计算目标的 `settings` 必须是对象。</translation>
    </message>
    <message>
        <source>A target of the kind %1 needs `%2`.</source>
        <translation>%1 类计算目标需要 `%2`。</translation>
    </message>
    <message>
        <source>A target of the kind %1 has no setting `%2`.</source>
        <translation>%1 类计算目标没有设置项 `%2`。</translation>
    </message>
    <message>
        <source>The engine keeps stopping; see %1.</source>
        <translation>引擎反复停止；请查看 %1。</translation>
    </message>
    <message>
        <source>The engine on %1 is of version %2, and this is %3.</source>
        <translation>%1 上的引擎版本是 %2，而本程序是 %3。</translation>
    </message>
    <message>
        <source>The engine is of another version (%1, not %2). It is busy, and is replaced once it is idle.</source>
        <translation>引擎的版本不同（是 %1，而不是 %2）。它正忙，空闲后会被替换。</translation>
    </message>
    <message>
        <source>The engine was of another version (%1, not %2), and is being replaced.</source>
        <translation>引擎的版本不同（是 %1，而不是 %2），正在替换。</translation>
    </message>
    <message>
        <source>No engine could be reached for the workspace %1. %2</source>
        <translation>无法连接工作区 %1 的引擎。%2</translation>
    </message>
    <message>
        <source>Its disk is full. Free a megabyte there, and `trainyard gc` can free more.</source>
        <translation>其磁盘已满。请先在该磁盘上腾出 1 MB，之后 `trainyard gc` 可以释放更多空间。</translation>
    </message>
    <message>
        <source>One holds the workspace but does not answer; see %1.</source>
        <translation>有引擎占用工作区但没有应答；请查看 %1。</translation>
    </message>
    <message>
        <source>The engine (process %1) does not stop.</source>
        <translation>引擎（进程 %1）没有停止。</translation>
    </message>
    <message>
        <source>Cannot reach the engine on %1: %2</source>
        <translation>无法连接 %1 上的引擎：%2</translation>
    </message>
    <message>
        <source>%1 is damaged, or was written by a newer Trainyard. Connect again.</source>
        <translation>%1 已损坏，或由更新的 Trainyard 写入。请重新连接。</translation>
    </message>
    <message>
        <source>%1 holds no file.</source>
        <translation>%1 中没有文件。</translation>
    </message>
    <message>
        <source>%1 is a folder. Name a file in it.</source>
        <translation>%1 是文件夹。请指定其中的文件。</translation>
    </message>
    <message>
        <source>Cannot write %1: its folder does not exist.</source>
        <translation>无法写入 %1：其文件夹不存在。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a date. Write it as 2031-03-28, &apos;2031-03-28 14:05&apos; or 2031-03-28T14:05:30Z.</source>
        <translation>&apos;%1&apos; 不是日期。请写成 2031-03-28、&apos;2031-03-28 14:05&apos; 或 2031-03-28T14:05:30Z。</translation>
    </message>
    <message>
        <source>%1 is a folder. Name a file.</source>
        <translation>%1 是文件夹。请指定文件。</translation>
    </message>
    <message>
        <source>The report could not be drawn. %1</source>
        <translation>无法绘制报告。%1</translation>
    </message>
    <message>
        <source>has not run before</source>
        <translation>尚未运行过</translation>
    </message>
    <message>
        <source>its last result was not cached</source>
        <translation>上次的结果未缓存</translation>
    </message>
    <message>
        <source>1 GPU</source>
        <translation>1 个 GPU</translation>
    </message>
    <message>
        <source>it does not answer</source>
        <translation>它没有应答</translation>
    </message>
    <message>
        <source>all of its steps were skipped</source>
        <translation>其所有步骤都已跳过</translation>
    </message>
    <message>
        <source>the run was cancelled</source>
        <translation>运行已取消</translation>
    </message>
    <message>
        <source>none of its steps has to run</source>
        <translation>其中没有步骤需要运行</translation>
    </message>
    <message>
        <source>passes on the input that is made</source>
        <translation>传递实际生成的输入</translation>
    </message>
    <message>
        <source>waiting for the driver to list the GPUs</source>
        <translation>等待驱动列出 GPU</translation>
    </message>
    <message>
        <source>waiting for 1 CPU, in use by other steps</source>
        <translation>等待 1 个被其他步骤占用的 CPU</translation>
    </message>
    <message>
        <source>waiting behind a step that has a higher priority or came first</source>
        <translation>排在优先级更高或更早的步骤之后</translation>
    </message>
    <message>
        <source>waiting in Kubernetes</source>
        <translation>在 Kubernetes 中等待</translation>
    </message>
    <message>
        <source>Kubernetes would accept a job</source>
        <translation>Kubernetes 可以接受作业</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>上下文</translation>
    </message>
    <message>
        <source>A context of the kubeconfig, or: current</source>
        <translation>kubeconfig 中的上下文，或 current</translation>
    </message>
    <message>
        <source>Kubeconfig</source>
        <translation>Kubeconfig</translation>
    </message>
    <message>
        <source>A file to use in place of ~/.kube/config</source>
        <translation>代替 ~/.kube/config 的文件</translation>
    </message>
    <message>
        <source>Namespace</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>By default, the context&apos;s</source>
        <translation>默认使用上下文的命名空间</translation>
    </message>
    <message>
        <source>In place of a bucket: where this machine sees the volume of `claim`</source>
        <translation>代替存储桶：本机上 `claim` 卷所在的位置</translation>
    </message>
    <message>
        <source>Claim</source>
        <translation>卷声明</translation>
    </message>
    <message>
        <source>The volume claim through which pods see `folder`</source>
        <translation>Pod 访问 `folder` 所用的卷声明</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>For steps that name none; by default debian:12-slim</source>
        <translation>用于未指定镜像的步骤；默认为 debian:12-slim</translation>
    </message>
    <message>
        <source>Image with rclone</source>
        <translation>含 rclone 的镜像</translation>
    </message>
    <message>
        <source>Pods copy rclone out of it, to reach the bucket</source>
        <translation>Pod 从中复制 rclone 以访问存储桶</translation>
    </message>
    <message>
        <source>Service account</source>
        <translation>服务账号</translation>
    </message>
    <message>
        <source>The pods&apos; service account</source>
        <translation>Pod 的服务账号</translation>
    </message>
    <message>
        <source>Variables from</source>
        <translation>变量来源</translation>
    </message>
    <message>
        <source>Kubernetes Secrets whose entries become variables, such as the bucket&apos;s keys</source>
        <translation>其条目会成为变量的 Kubernetes Secret，例如存储桶的密钥</translation>
    </message>
    <message>
        <source>Node selectors</source>
        <translation>节点选择器</translation>
    </message>
    <message>
        <source>As LABEL=VALUE</source>
        <translation>形如 LABEL=VALUE</translation>
    </message>
    <message>
        <source>Tolerations</source>
        <translation>容忍</translation>
    </message>
    <message>
        <source>Taints to accept, such as those of spot nodes, as KEY[=VALUE][:EFFECT]</source>
        <translation>要接受的污点，例如竞价节点的污点，形如 KEY[=VALUE][:EFFECT]</translation>
    </message>
    <message>
        <source>Volumes</source>
        <translation>卷</translation>
    </message>
    <message>
        <source>Further claims to mount, as CLAIM:/PATH</source>
        <translation>要挂载的其他卷声明，形如 CLAIM:/PATH</translation>
    </message>
    <message>
        <source>TPUs</source>
        <translation>TPU</translation>
    </message>
    <message>
        <source>TPU chips for each pod</source>
        <translation>每个 Pod 的 TPU 芯片数</translation>
    </message>
    <message>
        <source>Kubernetes</source>
        <translation>Kubernetes</translation>
    </message>
    <message>
        <source>waiting in Ray</source>
        <translation>在 Ray 中等待</translation>
    </message>
    <message>
        <source>was stopped in Ray</source>
        <translation>已在 Ray 中被停止</translation>
    </message>
    <message>
        <source>lost a node of Ray</source>
        <translation>丢失了一个 Ray 节点</translation>
    </message>
    <message>
        <source>Ray asks for a token. Give it as the secret RAY_AUTH_TOKEN.</source>
        <translation>Ray 要求令牌。请以密钥 RAY_AUTH_TOKEN 提供。</translation>
    </message>
    <message>
        <source>In place of a bucket: a folder that this machine and all nodes share</source>
        <translation>代替存储桶：本机与所有节点共享的文件夹</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Ray&apos;s dashboard, such as http://head:8265</source>
        <translation>Ray 的仪表板，例如 http://head:8265</translation>
    </message>
    <message>
        <source>Resources</source>
        <translation>资源</translation>
    </message>
    <message>
        <source>Further resources for each node, as NAME=AMOUNT</source>
        <translation>每个节点的其他资源，形如 NAME=AMOUNT</translation>
    </message>
    <message>
        <source>Ray</source>
        <translation>Ray</translation>
    </message>
    <message>
        <source>Slurm would accept a job</source>
        <translation>Slurm 可以接受作业</translation>
    </message>
    <message>
        <source>Login node</source>
        <translation>登录节点</translation>
    </message>
    <message>
        <source>The host that has sbatch, as ssh knows it, or: local</source>
        <translation>有 sbatch 的主机（ssh 中的名称），或 local</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>分区</translation>
    </message>
    <message>
        <source>Slurm&apos;s partition</source>
        <translation>Slurm 的分区</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>账户</translation>
    </message>
    <message>
        <source>The account to charge</source>
        <translation>计费的账户</translation>
    </message>
    <message>
        <source>Quality of service</source>
        <translation>服务质量</translation>
    </message>
    <message>
        <source>Slurm&apos;s QOS</source>
        <translation>Slurm 的 QOS</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>时间上限</translation>
    </message>
    <message>
        <source>For each job, such as 12h. A step&apos;s shorter timeout replaces it</source>
        <translation>每个作业的上限，例如 12h。步骤的 timeout 更短时以其为准</translation>
    </message>
    <message>
        <source>GPU type</source>
        <translation>GPU 型号</translation>
    </message>
    <message>
        <source>The type of GPU to ask for, such as a100</source>
        <translation>要申请的 GPU 型号，例如 a100</translation>
    </message>
    <message>
        <source>More options</source>
        <translation>更多选项</translation>
    </message>
    <message>
        <source>Further options for sbatch, such as --constraint=nvlink</source>
        <translation>sbatch 的其他选项，例如 --constraint=nvlink</translation>
    </message>
    <message>
        <source>A folder that all nodes share; by default ~/.cache/trainyard/depot</source>
        <translation>所有节点共享的文件夹；默认为 ~/.cache/trainyard/depot</translation>
    </message>
    <message>
        <source>Slurm</source>
        <translation>Slurm</translation>
    </message>
    <message>
        <source>A target of the kind ssh needs a host.</source>
        <translation>ssh 类计算目标需要主机。</translation>
    </message>
    <message>
        <source>Where each host keeps inputs and jobs; by default ~/.cache/trainyard/depot</source>
        <translation>各主机存放输入和作业的位置；默认为 ~/.cache/trainyard/depot</translation>
    </message>
    <message>
        <source>Hosts</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>One or more hosts, as ssh knows them: gpu-box or me@10.0.0.7</source>
        <translation>一台或多台主机（ssh 中的名称）：gpu-box 或 me@10.0.0.7</translation>
    </message>
    <message>
        <source>SSH hosts</source>
        <translation>SSH 主机</translation>
    </message>
    <message>
        <source>no GPU</source>
        <translation>没有 GPU</translation>
    </message>
    <message>
        <source>succeeds</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>s3://BUCKET/PREFIX or gs://BUCKET/PREFIX, through which files reach the nodes</source>
        <translation>s3://BUCKET/PREFIX 或 gs://BUCKET/PREFIX，文件经由它到达节点</translation>
    </message>
    <message>
        <source>Files reach the nodes through a `bucket` or through a shared `folder`. Give one of the two.</source>
        <translation>文件通过 `bucket` 或共享的 `folder` 到达节点。请给出其中之一。</translation>
    </message>
    <message>
        <source>this machine</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>SSH configuration</source>
        <translation>SSH 配置</translation>
    </message>
    <message>
        <source>A file to use in place of ~/.ssh/config</source>
        <translation>代替 ~/.ssh/config 的文件</translation>
    </message>
    <message>
        <source>The engine is suspended. Let it go on with: kill -CONT %1</source>
        <translation>引擎已挂起。用以下命令使其继续：kill -CONT %1</translation>
    </message>
    <message>
        <source>The engine does not answer. Running steps go on if you end it with: kill -9 %1</source>
        <translation>引擎没有响应。用以下命令结束它，运行中的步骤会继续：kill -9 %1</translation>
    </message>
    <message>
        <source>Waiting for the engine (process %1) to answer.</source>
        <translation>正在等待引擎（进程 %1）响应。</translation>
    </message>
    <message>
        <source>variable %1</source>
        <translation>变量 %1</translation>
    </message>
    <message>
        <source>the name of input %1</source>
        <translation>输入 %1 的名称</translation>
    </message>
    <message>
        <source> (positive class &apos;%1&apos;)</source>
        <translation>（正类 &apos;%1&apos;）</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; is not UTF-8 text.</source>
        <translation>参数 &apos;%1&apos; 不是 UTF-8 文本。</translation>
    </message>
    <message>
        <source>To be sent, unless it is there already: %1 files of code (%2), and %3 other files (%4)%5.
Virtual environments, .git, .env and keys stay here.</source>
        <translation>将发送（已存在的除外）：%1 个代码文件（%2）和 %3 个其他文件（%4）%5。
虚拟环境、.git、.env 和密钥留在本机。</translation>
    </message>
    <message>
        <source>Of the launchers, only torchrun can start its workers on several machines.</source>
        <translation>在各启动器中，只有 torchrun 能在多台机器上启动工作进程。</translation>
    </message>
    <message>
        <source>%1 has no parameter server.</source>
        <translation>%1 没有参数服务器。</translation>
    </message>
    <message>
        <source>`workers` is %1, but %2 is told to start %3. Leave its %4 out.</source>
        <translation>`workers` 为 %1，但 %2 被要求启动 %3 个。请去掉它的 %4。</translation>
    </message>
    <message>
        <source>Of two classes, the positive one. By default a word such as yes, true or 1, or else the rarer one.</source>
        <translation>两个类别中的正类。默认为 yes、true 或 1 之类的词，否则为较少见的一类。</translation>
    </message>
    <message>
        <source>%1 holds more than %2 files of code. Run the command from its project&apos;s own folder.</source>
        <translation>%1 含有超过 %2 个代码文件。请在项目自己的文件夹中运行该命令。</translation>
    </message>
    <message>
        <source>Reads CSV, TSV, Excel, Parquet, JSON or SQLite into a table.</source>
        <translation>将 CSV、TSV、Excel、Parquet、JSON 或 SQLite 读入表格。</translation>
    </message>
    <message>
        <source>The earliest year that two digits stand for, such as 1925.</source>
        <translation>两位数年份所能表示的最早年份，例如 1925。</translation>
    </message>
    <message>
        <source>One character, or the word tab or spaces. Found from the content when not given.</source>
        <translation>一个字符，或单词 tab 或 spaces。未指定时根据内容判断。</translation>
    </message>
    <message>
        <source>JSON that is one object: whether its keys name columns, name rows (index), or it is one row (records).</source>
        <translation>JSON 为单个对象时：其键表示列（columns）、表示行（index），还是整体为一行（records）。</translation>
    </message>
    <message>
        <source>The positive one of two classes. When not given, a word such as yes, true or 1, or else the rarer one.</source>
        <translation>两个类别中的正类。未指定时为 yes、true 或 1 之类的词，否则为较少见的一类。</translation>
    </message>
    <message>
        <source>The columns to learn from. When not given, all but the target, identifiers, free text and copies of the target.</source>
        <translation>用于学习的列。未指定时为除目标、标识符、自由文本和目标副本之外的所有列。</translation>
    </message>
    <message>
        <source>How many bits of 16-bit PNG files are in use. Found from the brightest pixel when not given.</source>
        <translation>16 位 PNG 文件实际使用的位数。未指定时根据最亮的像素判断。</translation>
    </message>
    <message>
        <source>Whether the table holds decoded pixels rather than naming the files. When not given, it does if that takes little room, or if your own code takes the table.</source>
        <translation>表格是保存解码后的像素还是引用文件。未指定时，若占用空间很小或表格交给你自己的代码，则保存像素。</translation>
    </message>
    <message>
        <source>The command line holds a credential, which a shared engine would store. Give it to a pipeline&apos;s step as one of its `secrets`.</source>
        <translation>命令行含有凭据，共享引擎会将其保存。请通过 `secrets` 将其交给流水线的步骤。</translation>
    </message>
    <message>
        <source>The command held a credential, which was not stored. Set %1 to it, and retry.</source>
        <translation>该命令含有未被保存的凭据。请将 %1 设为该凭据后重试。</translation>
    </message>
    <message>
        <source>Version %1 is to become %2 after its rollout</source>
        <translation>版本 %1 将在发布后成为 %2</translation>
    </message>
    <message>
        <source>Version %1 withdrawn and blocked</source>
        <translation>版本 %1 已撤回并封禁</translation>
    </message>
    <message>
        <source>Version %1 allowed again</source>
        <translation>版本 %1 已重新允许</translation>
    </message>
    <message>
        <source>Whether the rules promote a candidate, or a person does. By default auto for a step, and manual otherwise.</source>
        <translation>由规则还是由人来提升候选版本。步骤默认为 auto，其他情况为 manual。</translation>
    </message>
    <message>
        <source>The fewest requests that a candidate must have had.</source>
        <translation>候选版本至少须处理的请求数。</translation>
    </message>
    <message>
        <source>Where no labels arrive, a sound candidate is promoted after this long.</source>
        <translation>若没有标签到达，状态良好的候选版本在此时长后被提升。</translation>
    </message>
    <message>
        <source>The longest that a rollout waits for requests and labels.</source>
        <translation>发布等待请求和标签的最长时间。</translation>
    </message>
    <message>
        <source>A candidate is withdrawn if it is often this many times slower than the champion&apos;s p95.</source>
        <translation>若候选版本经常比冠军的 p95 慢这么多倍，则将其撤回。</translation>
    </message>
    <message>
        <source>What the labels judge it on. By default as in a gate.</source>
        <translation>用标签评判所依据的指标。默认与关卡相同。</translation>
    </message>
    <message>
        <source>It is promoted once it is no worse by more than this: by default 0.01, or 1% of an error.</source>
        <translation>当它至多差这么多时即被提升：默认 0.01，或误差的 1%。</translation>
    </message>
    <message>
        <source>The confidence of the interval, over all looks together.</source>
        <translation>区间的置信度，涵盖所有查看。</translation>
    </message>
    <message>
        <source>Also count the rows that a model was trained on, where the same rows recur in real use.</source>
        <translation>当相同的行在实际使用中反复出现时，也计入模型训练过的行。</translation>
    </message>
    <message>
        <source>`%1` is for a rollout. Set `percent` below 100, or `shadow`.</source>
        <translation>`%1` 用于发布。请将 `percent` 设为小于 100，或设置 `shadow`。</translation>
    </message>
    <message>
        <source>Its share of the traffic. Below 100 it is a rollout, and its aliases move when that ends well.</source>
        <translation>其流量份额。小于 100 即为发布，发布成功后别名才会移动。</translation>
    </message>
    <message>
        <source>A rollout in which it only gets copies of the requests.</source>
        <translation>只接收请求副本的发布。</translation>
    </message>
    <message>
        <source> Default: %1.</source>
        <translation>默认：%1。</translation>
    </message>
    <message>
        <source>Reads an endpoint&apos;s labelled requests as a table to train on.</source>
        <translation>将端点已标注的请求读取为可用于训练的表。</translation>
    </message>
    <message>
        <source>Add each request&apos;s id, time and answer.</source>
        <translation>添加每个请求的 ID、时间和应答。</translation>
    </message>
    <message>
        <source>`gap` needs `time`, the column that it is measured in.</source>
        <translation>`gap` 需要 `time`，即用于度量它的列。</translation>
    </message>
    <message>
        <source>The file to read, or a folder of such files, unless the input `file` is connected. Text may be gzipped.</source>
        <translation>要读取的文件或包含此类文件的文件夹（未连接输入 `file` 时）。文本可以经 gzip 压缩。</translation>
    </message>
    <message>
        <source>What a folder&apos;s unreadable files do. By default they are set aside, unless they are most.</source>
        <translation>如何处理文件夹中无法读取的文件。默认将其搁置，除非它们占多数。</translation>
    </message>
    <message>
        <source>Keeps rows that agree in these columns in one part. By default a column such as customer_id whose values repeat; [] for none.</source>
        <translation>将这些列取值相同的行保留在同一部分。默认使用值会重复的列（如 customer_id）；[] 表示不使用。</translation>
    </message>
    <message>
        <source>Trains on the earliest rows and tests on the latest. With `group` or `key`, the parts share no entity either.</source>
        <translation>用最早的行训练，用最新的行测试。配合 `group` 或 `key` 时，各部分也不共享实体。</translation>
    </message>
    <message>
        <source>With `time`, leaves out the rows this close before the next part: days, or the unit of a column of numbers.</source>
        <translation>配合 `time`，略去距下一部分这么近的行：以天计，或以数字列的单位计。</translation>
    </message>
    <message>
        <source>The engine watches the folder, so set this up on the engine&apos;s machine.</source>
        <translation>文件夹由引擎监视，请在引擎所在的机器上设置。</translation>
    </message>
    <message>
        <source>%1 is not a folder.</source>
        <translation>%1 不是文件夹。</translation>
    </message>
    <message>
        <source>Name the column to predict.</source>
        <translation>请指定要预测的列。</translation>
    </message>
    <message>
        <source>The pipeline&apos;s file cannot be inside the folder of data.</source>
        <translation>流水线文件不能位于数据文件夹内。</translation>
    </message>
    <message>
        <source>%1 exists already.</source>
        <translation>%1 已存在。</translation>
    </message>
    <message>
        <source>There is a trigger named &apos;%1&apos; already.</source>
        <translation>已存在名为“%1”的触发器。</translation>
    </message>
    <message>
        <source>Name the folder where the files arrive.</source>
        <translation>请指定文件到达的文件夹。</translation>
    </message>
    <message>
        <source>`%1` must be a size such as 512MB or 4GiB, not &apos;%2&apos;.</source>
        <translation>`%1` 必须是 512MB 或 4GiB 这样的大小，而不是“%2”。</translation>
    </message>
    <message>
        <source>%1 runs on the engine&apos;s machine only.</source>
        <translation>%1 只能在引擎所在的机器上运行。</translation>
    </message>
    <message>
        <source>%1 uses one GPU.</source>
        <translation>%1 使用一个 GPU。</translation>
    </message>
    <message>
        <source>Take only this much of a GPU, such as 4GB, for all replicas together.</source>
        <translation>所有副本合计只占用 GPU 的这么多显存，如 4GB。</translation>
    </message>
    <message>
        <source>It uses the run&apos;s shared folder, which is on the engine&apos;s machine, so it cannot run on a target.</source>
        <translation>它使用位于引擎机器上的运行共享文件夹，因此无法在目标上运行。</translation>
    </message>
    <message>
        <source>For a folder: removes the other objects below the prefix, rather than refusing it.</source>
        <translation>对于文件夹：删除该前缀下的其他对象，而不是拒绝。</translation>
    </message>
    <message>
        <source>The memory that each worker needs of its GPU, such as 8GB. Steps that give it share a card.</source>
        <translation>每个工作进程所需的显存，如 8GB。指定此项的步骤共享一张卡。</translation>
    </message>
    <message>
        <source>Whether labels such as yes and YES are one class, which is named as it first appears.</source>
        <translation>yes 与 YES 这类标签是否算同一类别，类别名取首次出现的写法。</translation>
    </message>
    <message>
        <source>Of products and convolutions in training. The weights stay 32-bit. On a card that is slow at bfloat16, that means float16.</source>
        <translation>训练中乘积和卷积的精度。权重保持 32 位。在 bfloat16 较慢的显卡上改用 float16。</translation>
    </message>
    <message>
        <source>On a GPU, gives the same model each time, without TF32 and at some cost in speed.</source>
        <translation>在 GPU 上每次得到相同的模型，不使用 TF32，速度略慢。</translation>
    </message>
    <message>
        <source>Keep files for</source>
        <translation>文件保留时长</translation>
    </message>
    <message>
        <source>Inputs and programs that no job has needed for this long are removed; by default 14d</source>
        <translation>这么久未被任何作业使用的输入和程序将被删除；默认 14d</translation>
    </message>
    <message>
        <source>Run as</source>
        <translation>运行身份</translation>
    </message>
    <message>
        <source>UID[:GID] for the pods, or `image` for its own user; by default the engine&apos;s user</source>
        <translation>Pod 的 UID[:GID]，或用 `image` 表示镜像自身的用户；默认为引擎的用户</translation>
    </message>
    <message>
        <source>Disk</source>
        <translation>磁盘</translation>
    </message>
    <message>
        <source>Room that each pod requests for what a step writes; by default 4GiB</source>
        <translation>每个 Pod 为步骤写入内容申请的空间；默认 4GiB</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>For the jobs and their pods, such as a queue&apos;s, as NAME=VALUE</source>
        <translation>用于作业及其 Pod（如队列标签），格式为 名称=值</translation>
    </message>
    <message>
        <source>Annotations</source>
        <translation>注解</translation>
    </message>
    <message>
        <source>For the pods, as NAME=VALUE</source>
        <translation>用于 Pod，格式为 名称=值</translation>
    </message>
    <message>
        <source>Give the address of Ray&apos;s dashboard, as http://HOST:8265 or https://HOST.</source>
        <translation>请给出 Ray 仪表板的地址，形如 http://HOST:8265 或 https://HOST。</translation>
    </message>
    <message>
        <source>There is no curl on the engine&apos;s PATH.</source>
        <translation>引擎的 PATH 中没有 curl。</translation>
    </message>
    <message>
        <source>Patience</source>
        <translation>等待时限</translation>
    </message>
    <message>
        <source>How long a job may hold a part of its nodes, or be too large for the cluster; by default 10m</source>
        <translation>作业可占用部分节点或超出集群规模的时长；默认 10m</translation>
    </message>
    <message>
        <source>it was stopped early last time</source>
        <translation>上次被提前停止</translation>
    </message>
    <message>
        <source>it was forked from a checkpoint last time</source>
        <translation>上次是从检查点分叉的</translation>
    </message>
    <message>
        <source>it is forked from a checkpoint</source>
        <translation>它从检查点分叉</translation>
    </message>
    <message>
        <source>A board is written as .html or .pdf, which %1 is not.</source>
        <translation>看板只能写为 .html 或 .pdf，而 %1 不是。</translation>
    </message>
    <message>
        <source>stopped early, with the best so far</source>
        <translation>提前停止，保留了目前最好的结果</translation>
    </message>
    <message>
        <source>It was stopped early, so its result is not that of the whole training, and is not cached.</source>
        <translation>它被提前停止，因此其结果不是完整训练的结果，也不会被缓存。</translation>
    </message>
    <message>
        <source>Add a replica of a language model when this share of the replicas&apos; token cache is in use.</source>
        <translation>当各副本的词元缓存占用达到此比例时，为语言模型增加一个副本。</translation>
    </message>
    <message>
        <source>The precision of a language model&apos;s weights, unless it is a GGUF file already.</source>
        <translation>语言模型权重的精度；已是 GGUF 文件的模型除外。</translation>
    </message>
    <message>
        <source>The most tokens of a language model&apos;s prompt and answer together.</source>
        <translation>语言模型的提示词与回答合计的最大词元数。</translation>
    </message>
    <message>
        <source>Take a GPU from the queue, for a built-in network, a language model or your own server.</source>
        <translation>从队列获取一个 GPU，供内置网络、语言模型或你自己的服务程序使用。</translation>
    </message>
    <message>
        <source>Requests at once for each replica of a language model or your own server.</source>
        <translation>语言模型或你自己的服务程序每个副本的并发请求数。</translation>
    </message>
    <message>
        <source>The answer broke off.</source>
        <translation>回答中断了。</translation>
    </message>
    <message>
        <source>the revision of %1</source>
        <translation>%1 的修订版本</translation>
    </message>
    <message>
        <source>package %1</source>
        <translation>软件包 %1</translation>
    </message>
    <message>
        <source>the requirements changed</source>
        <translation>依赖项已更改</translation>
    </message>
    <message>
        <source>%1 always uses all-reduce.</source>
        <translation>%1 始终使用 all-reduce。</translation>
    </message>
    <message>
        <source>The most rows that a replica scores at once.</source>
        <translation>一个副本一次最多评分的行数。</translation>
    </message>
    <message>
        <source>The column with the true values, for a model that does not name it. By default the one column that fits.</source>
        <translation>真实值所在的列，用于未指明该列的模型。默认为唯一合适的列。</translation>
    </message>
    <message>
        <source>Of two classes, the positive one. By default as in training.</source>
        <translation>两个类别中的正类。默认与训练时相同。</translation>
    </message>
    <message>
        <source>Evaluates a table of predictions from any framework, as model.evaluate does a model.</source>
        <translation>评估来自任意框架的预测表，方式与 model.evaluate 评估模型相同。</translation>
    </message>
    <message>
        <source>An alias such as churn@champion, which the model must be better than by more than chance. Such a gate always runs. For a fine-tuned language model, also base.</source>
        <translation>一个别名，如 churn@champion，模型必须以超出偶然的幅度胜过它。这样的门禁总是会运行。对于微调的语言模型，也可填 base。</translation>
    </message>
    <message>
        <source>What to beat it on. By default roc_auc for two classes, accuracy for more, rmse for a quantity, and loss for a language model.</source>
        <translation>按哪个指标胜出。默认：两个类别用 roc_auc，多个类别用 accuracy，数值用 rmse，语言模型用 loss。</translation>
    </message>
    <message>
        <source>Scores a table of any size with a model.</source>
        <translation>用模型为任意大小的表评分。</translation>
    </message>
    <message>
        <source>The model to start from: its name on Hugging Face, or a folder.</source>
        <translation>起始模型：它在 Hugging Face 上的名称，或一个文件夹。</translation>
    </message>
    <message>
        <source>Longer rows are cut at this many tokens.</source>
        <translation>更长的行会在这么多词元处截断。</translation>
    </message>
    <message>
        <source>When not given, it follows from the model.</source>
        <translation>未指定时由模型决定。</translation>
    </message>
    <message>
        <source>The model&apos;s branch, tag or commit on Hugging Face. Default: main.</source>
        <translation>模型在 Hugging Face 上的分支、标签或提交。默认：main。</translation>
    </message>
    <message>
        <source>AdamW&apos;s, for all weights but biases and norms.</source>
        <translation>AdamW 的权重衰减，适用于偏置和归一化层以外的所有权重。</translation>
    </message>
    <message>
        <source>Steps in which the learning rate first rises from 0. When not given, a sixteenth of all.</source>
        <translation>学习率最初从 0 上升的步数。未指定时为总步数的十六分之一。</translation>
    </message>
    <message>
        <source>auto is bfloat16 on the GPUs that are fast at it, else float32.</source>
        <translation>auto 在擅长 bfloat16 的 GPU 上为 bfloat16，否则为 float32。</translation>
    </message>
    <message>
        <source>Whether several workers each hold only a part of the model (FSDP). With auto, they do if the whole would not fit.</source>
        <translation>多个工作进程是否各自只保存模型的一部分（FSDP）。使用 auto 时，仅在整个模型放不下时如此。</translation>
    </message>
    <message>
        <source>Fine-tunes a pretrained model to predict a class or a number from text.</source>
        <translation>微调预训练模型，使其根据文本预测类别或数值。</translation>
    </message>
    <message>
        <source>The column or columns to read. When not given, the one with the longest text.</source>
        <translation>要读取的一列或多列。未指定时为文本最长的一列。</translation>
    </message>
    <message>
        <source>Fine-tunes a pretrained model to predict a class or a number from images.</source>
        <translation>微调预训练模型，使其根据图像预测类别或数值。</translation>
    </message>
    <message>
        <source>The side to which images are stretched for the model. When not given, the model&apos;s own.</source>
        <translation>图像为适应模型而拉伸到的边长。未指定时为模型自身的尺寸。</translation>
    </message>
    <message>
        <source>Fine-tunes a language model on prompts with answers, or on chats.</source>
        <translation>用带答案的提示词或对话微调语言模型。</translation>
    </message>
    <message>
        <source>The column with the answers, or with whole chats. When not given, one with a name such as messages, response or answer.</source>
        <translation>答案或完整对话所在的列。未指定时为名称类似 messages、response 或 answer 的列。</translation>
    </message>
    <message>
        <source>The columns that make the prompt. When not given, those with names such as instruction and input, or else the one with the longest text.</source>
        <translation>组成提示词的列。未指定时为名称类似 instruction 和 input 的列，否则为文本最长的一列。</translation>
    </message>
    <message>
        <source>lora learns a small adapter, and full changes all weights.</source>
        <translation>lora 学习一个小型适配器，full 则更改所有权重。</translation>
    </message>
    <message>
        <source>A higher rank makes a larger adapter, which can learn more.</source>
        <translation>秩越高，适配器越大，能学到的也越多。</translation>
    </message>
    <message>
        <source>An `image` brings its own packages. Give it or `requirements`.</source>
        <translation>`image` 自带软件包。请只指定它或 `requirements` 之一。</translation>
    </message>
    <message>
        <source>`requirements` is a list of packages or one file, and not both.</source>
        <translation>`requirements` 是软件包列表或一个文件，不能两者兼有。</translation>
    </message>
    <message>
        <source>It is a Google Cloud component (%1), which calls a service that is not here. Write a component of your own in its place.</source>
        <translation>这是 Google Cloud 组件（%1），它调用的服务在这里不存在。请自行编写组件来代替。</translation>
    </message>
    <message>
        <source>It is a Google Cloud component (%1). Start the pipeline as a PipelineJob under `trainyard vertex`.</source>
        <translation>这是 Google Cloud 组件（%1）。请在 `trainyard vertex` 下以 PipelineJob 启动此流水线。</translation>
    </message>
    <message>
        <source>an SQL expression</source>
        <translation>SQL 表达式</translation>
    </message>
    <message>
        <source>a map from column to an SQL expression</source>
        <translation>从列到 SQL 表达式的映射</translation>
    </message>
    <message>
        <source>a map from column to text</source>
        <translation>从列到文本的映射</translation>
    </message>
    <message>
        <source>&apos;%1&apos; above %2</source>
        <translation>高于 %2 时为“%1”</translation>
    </message>
    <message>
        <source>Version %1 predicts %2</source>
        <translation>版本 %1 预测：%2</translation>
    </message>
    <message>
        <source>Version %1 has no threshold any more</source>
        <translation>版本 %1 不再有阈值</translation>
    </message>
    <message>
        <source>Registers the model that a Vertex AI training job has left in a bucket.</source>
        <translation>注册 Vertex AI 训练作业留在存储桶中的模型。</translation>
    </message>
    <message>
        <source>The request, as the SDK sent it.</source>
        <translation>SDK 发送的原始请求。</translation>
    </message>
    <message>
        <source>Carries out a Vertex AI batch prediction job.</source>
        <translation>执行 Vertex AI 批量预测作业。</translation>
    </message>
    <message>
        <source>Its input &apos;%1&apos; is a PipelineTaskFinalStatus, which only the task of a dsl.ExitHandler gets. Use it as one, in a pipeline.</source>
        <translation>输入 &apos;%1&apos; 是 PipelineTaskFinalStatus，只有 dsl.ExitHandler 的任务才会得到它。请在流水线中将其用作这样的任务。</translation>
    </message>
    <message>
        <source>%1 asks for more memory than this machine has, and gets %2.</source>
        <translation>%1 请求的内存超过本机所有，实得 %2。</translation>
    </message>
    <message>
        <source>%1 asks for more GPUs than this machine has, and gets %2.</source>
        <translation>%1 请求的 GPU 超过本机所有，实得 %2。</translation>
    </message>
    <message>
        <source>It uses %1, which only Vertex AI fills in. Give a value in its place, or start it as a PipelineJob under `trainyard vertex`.</source>
        <translation>它使用了 %1，只有 Vertex AI 会填入该值。请改为给出具体值，或在 `trainyard vertex` 下以 PipelineJob 启动。</translation>
    </message>
    <message>
        <source>Of two classes, the positive one is predicted where its probability is above this.</source>
        <translation>二分类时，正类概率高于此值即预测为正类。</translation>
    </message>
    <message>
        <source>Keeps the rows that meet a condition.</source>
        <translation>保留满足条件的行。</translation>
    </message>
    <message>
        <source>A condition in SQL, such as age &gt;= 18 AND plan != &apos;trial&apos;.</source>
        <translation>SQL 条件，例如 age &gt;= 18 AND plan != &apos;trial&apos;。</translation>
    </message>
    <message>
        <source>Drops the rows that have no value in one of these columns.</source>
        <translation>丢弃在这些列中任一列缺值的行。</translation>
    </message>
    <message>
        <source>Keeps only the first of rows that are equal.</source>
        <translation>相同的行只保留第一行。</translation>
    </message>
    <message>
        <source>Keeps, drops or renames columns.</source>
        <translation>保留、丢弃或重命名列。</translation>
    </message>
    <message>
        <source>The columns to keep, in this order. All when not given.</source>
        <translation>要保留的列，按此顺序。未指定时为全部。</translation>
    </message>
    <message>
        <source>Columns to leave out.</source>
        <translation>要去掉的列。</translation>
    </message>
    <message>
        <source>New names, as in {cust_no: customer_id}.</source>
        <translation>新名称，例如 {cust_no: customer_id}。</translation>
    </message>
    <message>
        <source>Adds or replaces columns by formulas. A model that learns from them computes them itself.</source>
        <translation>用公式添加或替换列。用这些列训练的模型会自行计算它们。</translation>
    </message>
    <message>
        <source>An SQL expression for each, as in {price_per_area: price / area}. It may use those before it.</source>
        <translation>每列一个 SQL 表达式，例如 {price_per_area: price / area}。可以引用前面的列。</translation>
    </message>
    <message>
        <source>Adds to each left row the columns of the right rows that have the same key.</source>
        <translation>为左表每一行加上右表中键相同的行的列。</translation>
    </message>
    <message>
        <source>The key. When not given, the one column that both tables have.</source>
        <translation>键。未指定时为两表唯一共有的列。</translation>
    </message>
    <message>
        <source>The key in the right table, if it has other names there.</source>
        <translation>右表中的键（若名称不同）。</translation>
    </message>
    <message>
        <source>Which rows without a partner are kept: the left ones, none (inner), or all (full).</source>
        <translation>保留哪些没有匹配的行：左表的（left）、都不保留（inner）或全部（full）。</translation>
    </message>
    <message>
        <source>Whether text keys match whatever their letter case, the spaces around them and their leading zeros.</source>
        <translation>文本键匹配时是否忽略大小写、两端空格和前导零。</translation>
    </message>
    <message>
        <source>Makes one row of each group of rows.</source>
        <translation>将每组行汇总为一行。</translation>
    </message>
    <message>
        <source>Rows that agree in these columns are a group. When not given, all rows are one.</source>
        <translation>这些列取值相同的行为一组。未指定时全部行为一组。</translation>
    </message>
    <message>
        <source>An SQL expression for each new column, as in {orders: count(*), spent: sum(amount)}.</source>
        <translation>每个新列一个 SQL 表达式，例如 {orders: count(*), spent: sum(amount)}。</translation>
    </message>
    <message>
        <source>Changes a table with your own Python, in which `table` is a pandas data frame.</source>
        <translation>用你自己的 Python 修改表格，其中 `table` 是 pandas 数据框。</translation>
    </message>
    <message>
        <source>A Python file, in place of the step&apos;s `script`.</source>
        <translation>Python 文件，代替步骤的 `script`。</translation>
    </message>
    <message>
        <source>Values that the code gets as `params`, such as {limit: 10}.</source>
        <translation>代码通过 `params` 得到的值，例如 {limit: 10}。</translation>
    </message>
    <message>
        <source>Of two classes, predict the positive one above this probability.</source>
        <translation>二分类时，高于此概率即预测为正类。</translation>
    </message>
    <message>
        <source>Cross-validation runs on one node.</source>
        <translation>交叉验证在单个节点上运行。</translation>
    </message>
    <message>
        <source>An output is a type, or {type: TYPE, path: PATH}.</source>
        <translation>输出是一个类型，或 {type: TYPE, path: PATH}。</translation>
    </message>
    <message>
        <source>An output&apos;s `path` names a file or folder inside the working folder, unlike &apos;%1&apos;.</source>
        <translation>输出的 `path` 须是工作文件夹内的文件或文件夹，&apos;%1&apos; 不是。</translation>
    </message>
    <message>
        <source>Give the code either as `script` or as a `file`.</source>
        <translation>请用 `script` 或 `file` 之一给出代码。</translation>
    </message>
    <message>
        <source>CPUs reserved for each worker. When not given, up to 3 for each of its GPUs, and all for train.auto.</source>
        <translation>为每个工作进程预留的 CPU。未指定时每个 GPU 至多 3 个，train.auto 则为全部。</translation>
    </message>
    <message>
        <source>NVIDIA GPUs reserved for each worker. A built-in step other than train.auto takes 0 or 1. A command that leaves it out sees the GPUs that no other step holds.</source>
        <translation>为每个工作进程预留的 NVIDIA GPU。除 train.auto 外的内置步骤取 0 或 1。未指定此项的命令能看到未被其他步骤占用的 GPU。</translation>
    </message>
    <message>
        <source>`%1` says how to make the folds of a cross-validation, so it needs `folds`.</source>
        <translation>`%1` 决定交叉验证如何分折，因此需要 `folds`。</translation>
    </message>
    <message>
        <source>Make the folds by `group` or by `time`, not both.</source>
        <translation>请按 `group` 或 `time` 分折，不能同时使用。</translation>
    </message>
    <message>
        <source>Cross-validates in so many folds first, which adds the output `evaluation`.</source>
        <translation>先按此折数做交叉验证，并增加输出 `evaluation`。</translation>
    </message>
    <message>
        <source>Rows that agree in these columns stay in one fold. By default a column such as customer_id whose values repeat; [] for none.</source>
        <translation>这些列取值相同的行留在同一折。默认为 customer_id 之类取值重复的列；[] 表示不分组。</translation>
    </message>
    <message>
        <source>Each fold is a period of this column, and is predicted from the rows before it.</source>
        <translation>每一折是此列的一个时段，由它之前的行来预测。</translation>
    </message>
    <message>
        <source>How many of a column&apos;s commonest values are told apart.</source>
        <translation>一列中区分多少个最常见的值。</translation>
    </message>
    <message>
        <source>Finds the best model for a table in the time given: an ensemble of boosted trees and networks, cross-validated.</source>
        <translation>在给定时间内为表格找到最佳模型：经交叉验证的提升树与神经网络的集成。</translation>
    </message>
    <message>
        <source>How long it may take, such as 45s or 10m.</source>
        <translation>允许的时长，例如 45s 或 10m。</translation>
    </message>
    <message>
        <source>How many folds each member is trained on. When not given, as many as the time allows.</source>
        <translation>每个成员训练多少折。未指定时视时间而定。</translation>
    </message>
    <message>
        <source>Of the folds and the members. The model also depends on how far they get in the time.</source>
        <translation>用于分折和各成员。模型还取决于它们在时限内的进度。</translation>
    </message>
    <message>
        <source>`%1` is a day or a time, such as 2027-03-28 14:05, not &apos;%2&apos;.</source>
        <translation>`%1` 应为日期或时间，例如 2027-03-28 14:05，而不是 &apos;%2&apos;。</translation>
    </message>
    <message>
        <source>Not before</source>
        <translation>不早于</translation>
    </message>
    <message>
        <source>A day or a time, such as 2027-03-28 14:05.</source>
        <translation>日期或时间，例如 2027-03-28 14:05。</translation>
    </message>
    <message>
        <source>Not after</source>
        <translation>不晚于</translation>
    </message>
    <message>
        <source>What the trials are judged by. When not given, cv_loss with `folds`, and else validation_loss.</source>
        <translation>评判试验的指标。未指定时，有 `folds` 则为 cv_loss，否则为 validation_loss。</translation>
    </message>
    <message>
        <source>train.auto makes its own choices, so it takes no `tune`.</source>
        <translation>train.auto 自行选择，因此不接受 `tune`。</translation>
    </message>
    <message>
        <source>%1 is a score of cross-validation, so it needs `folds`.</source>
        <translation>%1 是交叉验证的得分，因此需要 `folds`。</translation>
    </message>
    <message>
        <source>Tuning needs the input `validation`, or `folds`, to judge the trials by.</source>
        <translation>调优需要输入 `validation` 或 `folds` 来评判试验。</translation>
    </message>
    <message>
        <source>It was written by a newer version of Trainyard.</source>
        <translation>它由更新版本的 Trainyard 写入。</translation>
    </message>
    <message>
        <source>a command of its own always runs</source>
        <translation>自定义命令总是运行</translation>
    </message>
    <message>
        <source>has no outputs, so it always runs</source>
        <translation>没有输出，因此总是运行</translation>
    </message>
    <message>
        <source>always runs</source>
        <translation>总是运行</translation>
    </message>
    <message>
        <source>caching is off for this step</source>
        <translation>此步骤已关闭缓存</translation>
    </message>
    <message>
        <source>on a target, only an image with its @sha256 digest is cached</source>
        <translation>在计算目标上，只有带 @sha256 摘要的镜像才会缓存</translation>
    </message>
    <message>
        <source>told to ignore the cache</source>
        <translation>已指定忽略缓存</translation>
    </message>
    <message>
        <source>its trials are checked on their target</source>
        <translation>其试验在各自的计算目标上检查</translation>
    </message>
</context>
<context>
    <name>trainyard::TraceView</name>
    <message>
        <source>Timeline of the trace</source>
        <translation>跟踪记录的时间线</translation>
    </message>
    <message>
        <source>%1 short events</source>
        <translation>%1 个短事件</translation>
    </message>
</context>
<context>
    <name>trainyard::TrialCurves</name>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>report</source>
        <translation>上报</translation>
    </message>
</context>
<context>
    <name>trainyard::TrialHistory</name>
    <message>
        <source>Best so far</source>
        <translation>目前最佳</translation>
    </message>
    <message>
        <source>trial</source>
        <translation>试验</translation>
    </message>
</context>
<context>
    <name>trainyard::TrialTable</name>
    <message>
        <source>Trial</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验</translation>
    </message>
</context>
<context>
    <name>trainyard::TrialView</name>
    <message>
        <source>Left and Right choose a trial, and Return opens its log.</source>
        <translation>左右方向键选择试验，回车键打开其日志。</translation>
    </message>
    <message>
        <source>Trial %1: %2</source>
        <translation>试验 %1：%2</translation>
    </message>
</context>
<context>
    <name>trainyard::TriggerDetail</name>
    <message>
        <source>The trigger&apos;s problem</source>
        <translation>触发器的问题</translation>
    </message>
    <message>
        <source>Run now</source>
        <translation>立即运行</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>More for this trigger</source>
        <translation>有关此触发器的更多操作</translation>
    </message>
    <message>
        <source>HISTORY</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Open the pipeline</source>
        <translation>打开流水线</translation>
    </message>
    <message>
        <source>Try again all that could not start</source>
        <translation>重试所有未能启动的事件</translation>
    </message>
    <message>
        <source>Drop all that have not started</source>
        <translation>丢弃所有未启动的事件</translation>
    </message>
    <message>
        <source>Make a new secret…</source>
        <translation>生成新密钥…</translation>
    </message>
    <message>
        <source>Callers that use the present secret will be refused.</source>
        <translation>使用当前密钥的调用方将被拒绝。</translation>
    </message>
    <message>
        <source>Make a new secret</source>
        <translation>生成新密钥</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Delete %1 and its history? Its runs stay.</source>
        <translation>删除 %1 及其历史？其运行会保留。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>One event could not start its run. The history says why.</source>
        <translation>有一个事件未能启动运行，原因见历史。</translation>
    </message>
    <message>
        <source>%1 events could not start their runs. The history says why.</source>
        <translation>有 %1 个事件未能启动运行，原因见历史。</translation>
    </message>
    <message>
        <source>%1 = the event&apos;s %2</source>
        <translation>%1 = 事件的 %2</translation>
    </message>
    <message>
        <source>An event waits for the run before it</source>
        <translation>事件会等待前一次运行</translation>
    </message>
    <message>
        <source>An event is skipped while a run is going</source>
        <translation>运行进行中时跳过事件</translation>
    </message>
    <message>
        <source>Runs go on side by side</source>
        <translation>多次运行同时进行</translation>
    </message>
    <message>
        <source>The latest is made up for</source>
        <translation>补上最近一次</translation>
    </message>
    <message>
        <source>Each is made up for, up to 100</source>
        <translation>逐一补上，最多 100 次</translation>
    </message>
    <message>
        <source>They are passed over</source>
        <translation>不予补上</translation>
    </message>
    <message>
        <source>Starts on</source>
        <translation>启动条件</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>流水线</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>重叠</translation>
    </message>
    <message>
        <source>Missed times</source>
        <translation>错过的时间</translation>
    </message>
    <message>
        <source>Next times</source>
        <translation>接下来的时间</translation>
    </message>
    <message>
        <source>Its secret, shown only this once:  %1
Call the address with POST and the header Authorization: Bearer SECRET.</source>
        <translation>密钥（仅显示这一次）：  %1
请用 POST 调用该地址，并带上请求头 Authorization: Bearer SECRET。</translation>
    </message>
    <message>
        <source>Copy the secret</source>
        <translation>复制密钥</translation>
    </message>
    <message>
        <source>The file to run for</source>
        <translation>运行所用的文件</translation>
    </message>
</context>
<context>
    <name>trainyard::TriggerForm</name>
    <message>
        <source>Trigger name</source>
        <translation>触发器名称</translation>
    </message>
    <message>
        <source>Pipeline file</source>
        <translation>流水线文件</translation>
    </message>
    <message>
        <source>PATH</source>
        <translation>PATH</translation>
    </message>
    <message>
        <source>Save the trigger</source>
        <translation>保存触发器</translation>
    </message>
    <message>
        <source>Starts</source>
        <translation>启动条件</translation>
    </message>
    <message>
        <source>While a run is going</source>
        <translation>运行进行中时</translation>
    </message>
    <message>
        <source>Wait for it to end</source>
        <translation>等待其结束</translation>
    </message>
    <message>
        <source>Skip the event</source>
        <translation>跳过事件</translation>
    </message>
    <message>
        <source>Start another beside it</source>
        <translation>同时再启动一个</translation>
    </message>
    <message>
        <source>Why it was not saved</source>
        <translation>未保存的原因</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>流水线</translation>
    </message>
    <message>
        <source>Choose a pipeline…</source>
        <translation>选择流水线…</translation>
    </message>
    <message>
        <source>Each run reads the file as it is then.</source>
        <translation>每次运行都读取文件当时的内容。</translation>
    </message>
    <message>
        <source>EVENT</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>PARAMETERS</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>RUNS</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>While one is going</source>
        <translation>已有运行时</translation>
    </message>
    <message>
        <source>Where its steps find programs. No other variable is recorded.</source>
        <translation>步骤查找程序的位置。不记录其他变量。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Edit %1</source>
        <translation>编辑 %1</translation>
    </message>
    <message>
        <source>New trigger</source>
        <translation>新建触发器</translation>
    </message>
    <message>
        <source>Pipelines (*.yaml *.yml *.json)</source>
        <translation>流水线 (*.yaml *.yml *.json)</translation>
    </message>
</context>
<context>
    <name>trainyard::TriggersPage</name>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Needs a look</source>
        <translation>需要查看</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>已启用</translation>
    </message>
    <message>
        <source>Could not start</source>
        <translation>未能启动</translation>
    </message>
    <message>
        <source>Run deleted</source>
        <translation>运行已删除</translation>
    </message>
    <message>
        <source>A trigger starts a pipeline on a schedule, or when a file arrives, another pipeline succeeds,
an alias moves or a webhook is called. It also fires while this window is closed.</source>
        <translation>触发器可按计划启动流水线，也可在文件到达、另一条流水线成功、
别名移动或 Webhook 被调用时启动。关闭此窗口后它仍会触发。</translation>
    </message>
    <message>
        <source>New trigger</source>
        <translation>新建触发器</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Last event</source>
        <translation>最近的事件</translation>
    </message>
    <message>
        <source>All triggers</source>
        <translation>所有触发器</translation>
    </message>
    <message>
        <source>Triggers</source>
        <translation>触发器</translation>
    </message>
    <message>
        <source>Notices…</source>
        <translation>通知…</translation>
    </message>
</context>
<context>
    <name>trainyard::TroubleBar</name>
    <message>
        <source>Sick GPUs</source>
        <translation>异常的 GPU</translation>
    </message>
    <message>
        <source>Show the GPUs</source>
        <translation>显示 GPU</translation>
    </message>
</context>
<context>
    <name>trainyard::TryForm</name>
    <message>
        <source>The request&apos;s body</source>
        <translation>请求体</translation>
    </message>
    <message>
        <source>The curl line</source>
        <translation>curl 命令</translation>
    </message>
    <message>
        <source>The answer</source>
        <translation>应答</translation>
    </message>
    <message>
        <source>The prediction</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>The answer appears here. Requests from this form are not logged.</source>
        <translation>应答会显示在这里。此表单的请求不会写入日志。</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>FROM A TERMINAL</source>
        <translation>从终端调用</translation>
    </message>
    <message>
        <source>Copy, with the token</source>
        <translation>复制（含令牌）</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>The body is not a JSON object.</source>
        <translation>请求体不是 JSON 对象。</translation>
    </message>
    <message>
        <source>Status %1</source>
        <translation>状态 %1</translation>
    </message>
    <message>
        <source>%1  ·  %2</source>
        <translation>%1  ·  %2</translation>
    </message>
    <message>
        <source>Answered</source>
        <translation>已应答</translation>
    </message>
    <message>
        <source>Fields of the row</source>
        <translation>行的字段</translation>
    </message>
    <message>
        <source>Unusual values</source>
        <translation>异常值</translation>
    </message>
    <message>
        <source>%1 is outside what the model saw in training, about %2 to %3.</source>
        <translation>%1 超出了模型训练时见过的范围（约 %2 至 %3）。</translation>
    </message>
</context>
<context>
    <name>trainyard::TuneForm</name>
    <message>
        <source>Tune a parameter</source>
        <translation>调优参数</translation>
    </message>
    <message>
        <source>Name of a flag to tune</source>
        <translation>要调优的命令行选项名</translation>
    </message>
    <message>
        <source>Tune a parameter…</source>
        <translation>调优参数…</translation>
    </message>
    <message>
        <source>required</source>
        <translation>必填</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Add a parameter to try many values of it. The best trial&apos;s outputs flow on.</source>
        <translation>添加参数即可尝试它的多个取值。最佳试验的输出会传给后续步骤。</translation>
    </message>
    <message>
        <source>tune %1</source>
        <translation>调优 %1</translation>
    </message>
</context>
<context>
    <name>trainyard::ValuesView</name>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>%1 (baseline)</source>
        <translation>%1（基线）</translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>None differs.</source>
        <translation>没有差异。</translation>
    </message>
    <message>
        <source>None was logged.</source>
        <translation>没有记录。</translation>
    </message>
    <message>
        <source>Last value of</source>
        <translation>最终值</translation>
    </message>
    <message>
        <source>Filter by name</source>
        <translation>按名称筛选</translation>
    </message>
    <message>
        <source>Only the parameters that differ</source>
        <translation>只显示不同的参数</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>指标</translation>
    </message>
</context>
<context>
    <name>trainyard::VersionFacts</name>
    <message>
        <source>An archive of %1</source>
        <translation>%1 的归档</translation>
    </message>
    <message>
        <source>MLflow&apos;s client, in run %1</source>
        <translation>MLflow 客户端，运行 %1</translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation>运行 %1</translation>
    </message>
    <message>
        <source>Input schema</source>
        <translation>输入结构</translation>
    </message>
    <message>
        <source>Its folder does not say. A model.json with `inputs`, or an MLmodel file with a signature, would show here.</source>
        <translation>其文件夹中没有说明。带 `inputs` 的 model.json 或带签名的 MLmodel 文件会显示在这里。</translation>
    </message>
    <message>
        <source>INPUTS</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>种类</translation>
    </message>
    <message>
        <source>Predicts</source>
        <translation>预测目标</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Registered</source>
        <translation>注册时间</translation>
    </message>
    <message>
        <source>%1 by %2</source>
        <translation>%1，由 %2</translation>
    </message>
    <message>
        <source>From</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Digest</source>
        <translation>摘要值</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Known values or shape</source>
        <translation>已知取值或形状</translation>
    </message>
    <message>
        <source>Positive class</source>
        <translation>正类</translation>
    </message>
    <message>
        <source>%1, which %2 made in training</source>
        <translation>%1，训练时由 %2 生成</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>Alias default</source>
        <translation>别名 default</translation>
    </message>
    <message>
        <source>The name %1 alone means this version. The first version gets this alias, and keeps it until you move it.</source>
        <translation>单独的名称 %1 即指此版本。第一个版本会得到此别名，直到你移动它为止。</translation>
    </message>
    <message>
        <source>Caller supplies</source>
        <translation>由调用方提供</translation>
    </message>
    <message>
        <source>Derives itself</source>
        <translation>自行派生</translation>
    </message>
</context>
<context>
    <name>trainyard::VersionList</name>
    <message>
        <source>Model versions</source>
        <translation>模型版本</translation>
    </message>
</context>
<context>
    <name>trainyard::VersionModel</name>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Aliases</source>
        <translation>别名</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Registered</source>
        <translation>注册时间</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source> for “%1”</source>
        <translation>（“%1”）</translation>
    </message>
    <message>
        <source>Scores compare, and sort, only among versions with the same test rows.</source>
        <translation>分数仅在测试行相同的版本之间比较和排序。</translation>
    </message>
    <message>
        <source>Test rows</source>
        <translation>测试行</translation>
    </message>
</context>
<context>
    <name>trainyard::VersionPanel</name>
    <message>
        <source>Show its run</source>
        <translation>显示其运行</translation>
    </message>
    <message>
        <source>Its own metrics</source>
        <translation>自带的指标</translation>
    </message>
    <message>
        <source>Give an alias</source>
        <translation>设置别名</translation>
    </message>
    <message>
        <source>More for this version</source>
        <translation>有关此版本的更多操作</translation>
    </message>
    <message>
        <source>Shown version</source>
        <translation>显示的版本</translation>
    </message>
    <message>
        <source>Views of the version</source>
        <translation>版本的视图</translation>
    </message>
    <message>
        <source>Evaluation</source>
        <translation>评估</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Lineage</source>
        <translation>血缘</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Which evaluation</source>
        <translation>选择评估</translation>
    </message>
    <message>
        <source>About the evaluation</source>
        <translation>关于评估</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>rows %1</source>
        <translation>行 %1</translation>
    </message>
    <message>
        <source>This version was registered without an evaluation or metrics.</source>
        <translation>此版本注册时没有评估或指标。</translation>
    </message>
    <message>
        <source>This version has no evaluation. It was registered with these metrics.</source>
        <translation>此版本没有评估，注册时带有这些指标。</translation>
    </message>
    <message>
        <source>%1 of the %2 rows also occur in its training data, which flatters these scores.</source>
        <translation>%2 行中有 %1 行也出现在其训练数据中，因此这些得分偏高。</translation>
    </message>
    <message>
        <source>Cross-validated in %1 folds: each row was predicted by a model that had not seen it. The metrics are the folds&apos; mean ± standard deviation.</source>
        <translation>经 %1 折交叉验证：每一行都由未见过它的模型预测。指标为各折的均值 ± 标准差。</translation>
    </message>
</context>
<context>
    <name>trainyard::WelcomePage</name>
    <message>
        <source>Customer churn</source>
        <translation>客户流失</translation>
    </message>
    <message>
        <source>5,000 telecom customers. A classifier is trained on two workers, gated on ROC AUC and registered.</source>
        <translation>5,000 名电信客户。用两个工作进程训练分类器，经 ROC AUC 门禁后注册。</translation>
    </message>
    <message>
        <source>House prices</source>
        <translation>房价</translation>
    </message>
    <message>
        <source>2,930 real sales in Ames, Iowa. SQL picks the columns, and a regression network is gated on R².</source>
        <translation>艾奥瓦州埃姆斯市的 2,930 笔真实成交。用 SQL 选列，回归网络须通过 R² 门禁。</translation>
    </message>
    <message>
        <source>Empty</source>
        <translation>空白</translation>
    </message>
    <message>
        <source>Start from a blank canvas.</source>
        <translation>从空白画布开始。</translation>
    </message>
    <message>
        <source>Classification</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>Choose a table and the class to predict.</source>
        <translation>选择表格和要预测的类别。</translation>
    </message>
    <message>
        <source>Regression</source>
        <translation>回归</translation>
    </message>
    <message>
        <source>Choose a table and the number to predict.</source>
        <translation>选择表格和要预测的数值。</translation>
    </message>
    <message>
        <source>Your own script</source>
        <translation>你自己的脚本</translation>
    </message>
    <message>
        <source>Run any program on a versioned file.</source>
        <translation>对带版本的文件运行任意程序。</translation>
    </message>
    <message>
        <source>Recent files</source>
        <translation>最近的文件</translation>
    </message>
    <message>
        <source>Trainyard</source>
        <translation>Trainyard</translation>
    </message>
    <message>
        <source>Build a pipeline, watch it train, and keep the models that pass.</source>
        <translation>搭建流水线，观察训练，留下达标的模型。</translation>
    </message>
    <message>
        <source>NEW PIPELINE</source>
        <translation>新建流水线</translation>
    </message>
    <message>
        <source>SAMPLES</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>RECENT</source>
        <translation>最近</translation>
    </message>
    <message>
        <source>Open a file…</source>
        <translation>打开文件…</translation>
    </message>
    <message>
        <source>The pipelines that you open will be listed here.</source>
        <translation>你打开过的流水线会列在这里。</translation>
    </message>
    <message>
        <source>Retrain on new files</source>
        <translation>有新文件时重新训练</translation>
    </message>
    <message>
        <source>From a folder, a column to predict and an endpoint&apos;s name: a trigger, a gate, a rollout and an endpoint.</source>
        <translation>只需文件夹、要预测的列和端点名称，即可得到触发器、关卡、发布和端点。</translation>
    </message>
    <message>
        <source>Dictionary definitions</source>
        <translation>词典释义</translation>
    </message>
    <message>
        <source>A pretrained text model learns to tell animals from foods and places.</source>
        <translation>预训练文本模型学习区分动物、食物和地点。</translation>
    </message>
    <message>
        <source>Clothes</source>
        <translation>服装</translation>
    </message>
    <message>
        <source>A pretrained ResNet-18 learns ten kinds of clothing from a few photographs.</source>
        <translation>预训练的 ResNet-18 从少量照片中学习十种服装。</translation>
    </message>
    <message>
        <source>Table bookings</source>
        <translation>餐桌预订</translation>
    </message>
    <message>
        <source>A small language model is tuned with LoRA, gated against its base and served.</source>
        <translation>用 LoRA 微调一个小型语言模型，与其基础模型比较通过后提供服务。</translation>
    </message>
</context>
<context>
    <name>trainyard::trainyard</name>
    <message>
        <source>Explains of %1</source>
        <translation>对 %1 的解释度</translation>
    </message>
    <message>
        <source>The share of the target&apos;s variance that this column&apos;s bins explain, beyond chance.</source>
        <translation>此列的分箱所解释的目标方差比例（扣除偶然因素）。</translation>
    </message>
    <message>
        <source>The dots are the target&apos;s mean in each bin.</source>
        <translation>圆点是各箱中目标的均值。</translation>
    </message>
    <message>
        <source>The dots are the share of %1 in each bin.</source>
        <translation>圆点是各箱中 %1 的占比。</translation>
    </message>
</context>
</TS>
