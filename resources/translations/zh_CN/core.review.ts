<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>A rule that you had rejected stays rejected. One that guesses a student’s sensitive information from another student’s waits for your decision.</source>
      <translation>已否决过的规则仍保持否决；用一名学生的敏感信息去猜另一名学生的规则，需要您逐条决定。</translation>
    </message>
    <message>
      <source>Cases checked</source>
      <translation>可核对例数</translation>
    </message>
    <message>
      <source>Counting the rules</source>
      <translation>正在统计规则</translation>
    </message>
    <message>
      <source>Predicts</source>
      <translation>预测内容</translation>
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
      <source>Rule list</source>
      <translation>规则列表</translation>
    </message>
    <message>
      <source>Usually</source>
      <translation>通常</translation>
    </message>
    <message>
      <source>Writing the rules</source>
      <translation>正在写入规则</translation>
    </message>
    <message>
      <source>{count:,} {count:rule was|rules were} imported, and {approved:,} approved.</source>
      <translation>已导入 {count:,} 条规则，其中 {approved:,} 条已采纳。</translation>
    </message>
    <message>
      <source>“{file}” holds {count:,} rules, and at most {limit:,} can be imported. Export only the approved ones, or mine these records instead.</source>
      <translation>“{file}”中有 {count:,} 条规则，最多只能导入 {limit:,} 条。请只导出已采纳的规则，或直接挖掘现有记录。</translation>
    </message>
  </context>
</TS>
