<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>; </source>
      <translation>；</translation>
    </message>
    <message>
      <source>A filter can only use relations that are wholly observed, but “{relation}” is being inferred.</source>
      <translation>筛选条件只能使用完全已知的关系，而“{relation}”是待推断的。</translation>
    </message>
    <message>
      <source>A suggestion that matches no hidden fact may still be true, so precision is an estimate that allows for facts which nobody recorded. Real gaps are seldom random: expect somewhat lower figures on them.</source>
      <translation>与隐藏事实对不上的建议也可能是对的，所以精确率是估计值，已考虑到从未记录的事实。实际的缺漏很少是随机的，效果通常会略低一些。</translation>
    </message>
    <message>
      <source>A written rule rules this out, because {facts}</source>
      <translation>一条手写规则排除了这一点，因为{facts}</translation>
    </message>
    <message>
      <source>Arranging the rules</source>
      <translation>正在整理规则</translation>
    </message>
    <message>
      <source>Competing answers</source>
      <translation>相互竞争的其他答案</translation>
    </message>
    <message>
      <source>Even the best rules often conclude facts that are not recorded. The scores assume that this is because about {share:.0%} of the facts are missing; if your records are fuller than that, the scores are too high.</source>
      <translation>即使最好的规则，也常常推出没有记录的事实。评分时假定这是因为约 {share:.0%} 的事实缺失；如果您的记录其实更完整，得分就会偏高。</translation>
    </message>
    <message>
      <source>Few facts could be hidden, so these figures are rough.</source>
      <translation>可供隐藏的事实很少，这些数字只是粗略估计。</translation>
    </message>
    <message>
      <source>How many records of ‹{relation}› name “{who}”</source>
      <translation>「{relation}」中提到“{who}”的记录数</translation>
    </message>
    <message>
      <source>Judging how complete the records are</source>
      <translation>正在估计记录的完整程度</translation>
    </message>
    <message>
      <source>Layer {number} of {count}</source>
      <translation>第 {number} 层，共 {count} 层</translation>
    </message>
    <message>
      <source>Looking for records to check</source>
      <translation>正在查找待核对的记录</translation>
    </message>
    <message>
      <source>Matching the rules to the records</source>
      <translation>正在把规则与记录匹配</translation>
    </message>
    <message>
      <source>Measuring the scores</source>
      <translation>正在检验得分</translation>
    </message>
    <message>
      <source>No column has blanks, so there is nothing to fill in. Name a relation with --target to infer it all the same.</source>
      <translation>没有哪一列有空白，因此无需补全。如仍要推理，请用 --target 指定关系。</translation>
    </message>
    <message>
      <source>Nothing was inferred, because no approved rule concludes a relation that has gaps. Approve or write such a rule, or choose the relations to infer.</source>
      <translation>没有推出任何结果，因为已采纳的规则所预测的关系都没有缺漏。请采纳或编写针对有缺漏关系的规则，或选择要补全的关系。</translation>
    </message>
    <message>
      <source>Only one value is allowed, but another record says that {fact}</source>
      <translation>只能有一个值，但另一条记录显示：{fact}</translation>
    </message>
    <message>
      <source>Other written rules and limits</source>
      <translation>其他手写规则和限制</translation>
    </message>
    <message>
      <source>Quality cannot be checked, because the relations that the approved rules conclude have too few records to hide any. Approve more rules or import more records.</source>
      <translation>无法检验质量：已采纳规则所预测的关系记录太少，无从隐藏。请采纳更多规则，或导入更多记录。</translation>
    </message>
    <message>
      <source>Starting point for any ‹{relation}›</source>
      <translation>「{relation}」的起始分</translation>
    </message>
    <message>
      <source>The lowest score is {value}, but must lie between 0 and 1. For 50%, write 0.5.</source>
      <translation>最低得分填的是 {value}，但应在 0 到 1 之间。50% 请写 0.5。</translation>
    </message>
    <message>
      <source>The records break the rule “{rule}” in {count:,} {count:place|places}, although it should always hold.</source>
      <translation>规则“{rule}”应始终成立，但记录中有 {count:,} 处与它不符。</translation>
    </message>
    <message>
      <source>The records support no reliable suggestion for {relations}. That does not mean that nothing is missing there.</source>
      <translation>现有记录不足以对以下内容给出可靠建议：{relations}。这并不表示其中没有缺漏。</translation>
    </message>
    <message>
      <source>The rule “{rule}” divides by zero.</source>
      <translation>规则“{rule}”出现了除以零。</translation>
    </message>
    <message>
      <source>The rule “{rule}” should always hold but could not be met: other such rules contradict it.</source>
      <translation>规则“{rule}”应始终成立，但与其他同类规则矛盾，无法满足。</translation>
    </message>
    <message>
      <source>The rules say that {fact}, because {facts}</source>
      <translation>按规则，{fact}，因为{facts}</translation>
    </message>
    <message>
      <source>The rules that conclude “{relation}” would suggest more than {limit:,} facts. Add conditions that narrow them.</source>
      <translation>推出“{relation}”的规则会给出超过 {limit:,} 条建议。请添加条件缩小范围。</translation>
    </message>
    <message>
      <source>The solver did not converge in {steps:,} steps, so the scores are approximate. Very unequal weights are the usual cause.</source>
      <translation>求解在 {steps:,} 步内没有收敛，得分只是近似值。常见原因是各规则的权重相差过大。</translation>
    </message>
    <message>
      <source>The two are already linked by ‹{relation}›</source>
      <translation>两者之间已有「{relation}」关系</translation>
    </message>
    <message>
      <source>The two seem to be linked by ‹{relation}› instead</source>
      <translation>两者之间更像是「{relation}」关系</translation>
    </message>
    <message>
      <source>There are too few records to test how often these suggestions are right. Check each one before you rely on it.</source>
      <translation>记录太少，无法检验这些建议的命中率。采用前请逐条核实。</translation>
    </message>
    <message>
      <source>These rules apply in more than {limit:,} ways, too many to solve together. Add conditions that narrow them.</source>
      <translation>这些规则的适用情况超过 {limit:,} 种，无法一起求解。请添加条件缩小范围。</translation>
    </message>
    <message>
      <source>Weighing the rules against each other</source>
      <translation>正在权衡各条规则</translation>
    </message>
    <message>
      <source>no record says that {fact}</source>
      <translation>没有记录显示{fact}</translation>
    </message>
    <message>
      <source>{atom} is both observed and a target ({count:,} such {count:atom|atoms} in all). Remove it from one of the two files.</source>
      <translation>{atom} 既是已知事实又是待求目标（共 {count:,} 个）。请从其中一个文件里删除。</translation>
    </message>
    <message>
      <source>{count:,} {count:rule was|rules were} left out for guessing one student’s sensitive facts from another’s. Only a person may approve such a rule.</source>
      <translation>有 {count:,} 条规则根据一名学生的敏感信息猜测另一名学生的敏感信息，未予使用。这类规则只能由人工采纳。</translation>
    </message>
    <message>
      <source>{facts} (the rule holds for {support:,} of {cases:,})</source>
      <translation>{facts}（该规则 {cases:,} 例中 {support:,} 例成立）</translation>
    </message>
    <message>
      <source>{fact} (inferred)</source>
      <translation>{fact}（推理所得）</translation>
    </message>
    <message>
      <source>{layer}, using its own first results</source>
      <translation>{layer}，正在利用本层的初步结果</translation>
    </message>
    <message>
      <source>{place}, row {row}: a subject, a relation and an object are needed.</source>
      <translation>{place}第 {row} 行：需要主体、关系和客体三项。</translation>
    </message>
    <message>
      <source>{place}, row {row}: an earlier row gives this fact another truth. Keep one.</source>
      <translation>{place}第 {row} 行：前面已有一行给这条事实填了不同的真值。请只保留一行。</translation>
    </message>
    <message>
      <source>{place}, row {row}: the truth “{text}” should be a number from 0 to 1.</source>
      <translation>{place}第 {row} 行：真值“{text}”应是 0 到 1 之间的数。</translation>
    </message>
    <message>
      <source>“{file}” lists no targets. Choose another file.</source>
      <translation>“{file}”中没有待求目标。请选择其他文件。</translation>
    </message>
    <message>
      <source>“{relation}” cannot be inferred, because neither the records nor the rules have a relation of that name. Check its spelling.</source>
      <translation>无法推理“{relation}”：记录和规则中都没有这个关系。请检查名称是否写对。</translation>
    </message>
    <message>
      <source>“{who}” is already in a record of ‹{relation}›</source>
      <translation>“{who}”已出现在「{relation}」的记录中</translation>
    </message>
  </context>
</TS>
