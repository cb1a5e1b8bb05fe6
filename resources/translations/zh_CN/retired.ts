<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>A rule that you had rejected stays rejected. One that guesses a student’s sensitive information from another student’s waits for your decision.</source>
      <translation>已否决过的规则仍保持否决；用一名学生的敏感信息去猜另一名学生的规则，需要您逐条决定。</translation>
    </message>
    <message>
      <source>Columns not needed to tell who answered what, when and how well: {columns}.</source>
      <translation>以下各列与学生、题目、时间和得分无关，未使用：{columns}。</translation>
    </message>
    <message>
      <source>{count:,} {count:row has|rows have} results but no student, and {count:was|were} skipped: {rows}. Fill in the student to count them.</source>
      <translation>{count:,} 行有结果但没有学生，已跳过：{rows}。补上学生后才会计入。</translation>
    </message>
    <message>
      <source>{count:,} {count:rule was|rules were} left out for guessing one student’s sensitive facts from another’s. Only a person may approve such a rule.</source>
      <translation>有 {count:,} 条规则根据一名学生的敏感信息猜测另一名学生的敏感信息，未予使用。这类规则只能由人工采纳。</translation>
    </message>
    <message>
      <source>“{file}” is locked with a password.</source>
      <translation>“{file}”已加密，需要密码才能打开。</translation>
    </message>
  </context>
</TS>
