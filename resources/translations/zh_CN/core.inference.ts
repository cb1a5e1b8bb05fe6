<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>; </source>
      <translation>；</translation>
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
      <source>Measuring the scores</source>
      <translation>正在检验得分</translation>
    </message>
    <message>
      <source>Nothing was inferred, because no approved rule concludes a relation that has gaps. Approve or write such a rule, or choose the relations to infer.</source>
      <translation>没有推出任何结果，因为已采纳的规则所预测的关系都没有缺漏。请采纳或编写针对有缺漏关系的规则，或选择要补全的关系。</translation>
    </message>
    <message>
      <source>Other written rules and limits</source>
      <translation>其他手写规则和限制</translation>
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
      <source>The records support no reliable suggestion for {relations}. That does not mean that nothing is missing there.</source>
      <translation>现有记录不足以对以下内容给出可靠建议：{relations}。这并不表示其中没有缺漏。</translation>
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
      <source>no record says that {fact}</source>
      <translation>没有记录显示{fact}</translation>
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
      <source>“{relation}” cannot be inferred, because neither the records nor the rules have a relation of that name. Check its spelling.</source>
      <translation>无法推理“{relation}”：记录和规则中都没有这个关系。请检查名称是否写对。</translation>
    </message>
    <message>
      <source>“{who}” is already in a record of ‹{relation}›</source>
      <translation>“{who}”已出现在「{relation}」的记录中</translation>
    </message>
  </context>
</TS>
