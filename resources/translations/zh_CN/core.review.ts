<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>A rule that you had rejected stays rejected. One that guesses a student’s sensitive information from another student’s waits for your decision.</source>
      <translation>已否决过的规则仍保持否决；用一名学生的敏感信息去猜另一名学生的规则，需要您逐条决定。</translation>
    </message>
    <message>
      <source>Counting the rules</source>
      <translation>正在统计规则</translation>
    </message>
    <message>
      <source>No column has blanks, so there is nothing to fill in. Name a relation with --target to infer it all the same.</source>
      <translation>没有哪一列有空白，因此无需补全。如仍要推理，请用 --target 指定关系。</translation>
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
      <source>{count:,} {count:rule was|rules were} imported, and {approved:,} approved.</source>
      <translation>已导入 {count:,} 条规则，其中 {approved:,} 条已采纳。</translation>
    </message>
    <message>
      <source>{count:,} {count:rule was|rules were} left out for guessing one student’s sensitive facts from another’s. Only a person may approve such a rule.</source>
      <translation>有 {count:,} 条规则根据一名学生的敏感信息猜测另一名学生的敏感信息，未予使用。这类规则只能由人工采纳。</translation>
    </message>
    <message>
      <source>“{file}” holds {count:,} rules, and at most {limit:,} can be imported. Export only the approved ones, or mine these records instead.</source>
      <translation>“{file}”中有 {count:,} 条规则，最多只能导入 {limit:,} 条。请只导出已采纳的规则，或直接挖掘现有记录。</translation>
    </message>
  </context>
</TS>
