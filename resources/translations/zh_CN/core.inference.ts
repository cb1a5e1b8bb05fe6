<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>; </source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A filter can only use relations that are wholly observed, but “{relation}” is being inferred.</source>
      <translation>筛选条件只能使用完全已知的关系，而“{relation}”是待推断的。</translation>
    </message>
    <message>
      <source>A suggestion that matches no hidden fact may still be true, so precision is an estimate that allows for facts which nobody recorded. Real gaps are seldom random: expect somewhat lower figures on them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A written rule rules this out, because {facts}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Arranging the rules</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Competing answers</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Even the best rules often conclude facts that are not recorded. The scores assume that this is because about {share:.0%} of the facts are missing; if your records are fuller than that, the scores are too high.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Few facts could be hidden, so these figures are rough.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How many records of ‹{relation}› name “{who}”</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Judging how complete the records are</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Layer {number} of {count}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Looking for records to check</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Matching the rules to the records</source>
      <translation>正在把规则与记录匹配</translation>
    </message>
    <message>
      <source>Measuring the scores</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No column has blanks, so there is nothing to fill in. Name a relation with --target to infer it all the same.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing was inferred, because no approved rule concludes a relation that has gaps. Approve or write such a rule, or choose the relations to infer.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only one value is allowed, but another record says that {fact}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Other written rules and limits</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Quality cannot be checked, because the relations that the approved rules conclude have too few records to hide any. Approve more rules or import more records.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Starting point for any ‹{relation}›</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The lowest score is {value}, but must lie between 0 and 1. For 50%, write 0.5.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The records break the rule “{rule}” in {count:,} {count:place|places}, although it should always hold.</source>
      <translation>规则“{rule}”应始终成立，但记录中有 {count:,} 处与它不符。</translation>
    </message>
    <message>
      <source>The records support no reliable suggestion for {relations}. That does not mean that nothing is missing there.</source>
      <translation type="unfinished" />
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
      <translation type="unfinished" />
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
      <translation type="unfinished" />
    </message>
    <message>
      <source>The two seem to be linked by ‹{relation}› instead</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There are too few records to test how often these suggestions are right. Check each one before you rely on it.</source>
      <translation type="unfinished" />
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
      <translation type="unfinished" />
    </message>
    <message>
      <source>{atom} is both observed and a target ({count:,} such {count:atom|atoms} in all). Remove it from one of the two files.</source>
      <translation>{atom} 既是已知事实又是待求目标（共 {count:,} 个）。请从其中一个文件里删除。</translation>
    </message>
    <message>
      <source>{count:,} {count:rule was|rules were} left out for guessing one student’s sensitive facts from another’s. Only a person may approve such a rule.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{facts} (the rule holds for {support:,} of {cases:,})</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{fact} (inferred)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer}, using its own first results</source>
      <translation type="unfinished" />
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
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{who}” is already in a record of ‹{relation}›</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
