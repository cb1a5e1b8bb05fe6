<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>Counting the rules</source>
      <translation>正在统计规则</translation>
    </message>
    <message>
      <source>Ranking the rules</source>
      <translation>正在给规则排序</translation>
    </message>
    <message>
      <source>Reading the rules</source>
      <translation>正在读取规则</translation>
    </message>
    <message>
      <source>{count:,} {count:rule stays|rules stay} rejected, as you had decided.</source>
      <translation>{count:,} 条规则按您之前的决定，仍为“已否决”。</translation>
    </message>
    <message>
      <source>{count:,} {count:rule was|rules were} held back for guessing one student’s sensitive information from another’s. Such a rule can only be approved by itself, in the Review tab.</source>
      <translation>{count:,} 条规则根据一名学生的敏感信息去推测另一名学生，已暂缓采纳。这类规则只能在“规则审核”中逐条采纳。</translation>
    </message>
  </context>
</TS>
