<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>A rule that you had rejected stays rejected. One that guesses a student’s sensitive information from another student’s waits for your decision.</source>
      <translation>已否决过的规则仍保持否决；用一名学生的敏感信息去猜另一名学生的规则，需要您逐条决定。</translation>
    </message>
    <message>
      <source>Answers so far</source>
      <translation>累计作答次数</translation>
    </message>
    <message>
      <source>Answers weighed most</source>
      <translation>最受关注的作答</translation>
    </message>
    <message>
      <source>Average</source>
      <translation>平均</translation>
    </message>
    <message>
      <source>Change in the last quiz, in points</source>
      <translation>最近一次测验后的变化（百分点）</translation>
    </message>
    <message>
      <source>Columns not needed to tell who answered what, when and how well: {columns}.</source>
      <translation>以下各列与学生、题目、时间和得分无关，未使用：{columns}。</translation>
    </message>
    <message>
      <source>How often</source>
      <translation>次数</translation>
    </message>
    <message>
      <source>Mastery is the estimated chance of getting an average question on a concept right. It is an estimate, not a grade.</source>
      <translation>掌握度是答对该知识点一道中等难度题目的估计概率。它只是估计，不是成绩。</translation>
    </message>
    <message>
      <source>No concepts were found. To see mastery by concept, add a 知识点 (concept) column or row, or a table of questions and their concepts.</source>
      <translation>未找到知识点。如需按知识点查看掌握度，请添加“知识点”列或行，或另加一张题目与知识点对照表。</translation>
    </message>
    <message>
      <source>No ledger or list has been imported.</source>
      <translation>尚未导入台账或名单。</translation>
    </message>
    <message>
      <source>Not being on the risk list does not mean being safe.</source>
      <translation>不在风险名单上，不代表没有风险。</translation>
    </message>
    <message>
      <source>On the risk list</source>
      <translation>列入风险名单</translation>
    </message>
    <message>
      <source>On the risk list.</source>
      <translation>已列入风险名单。</translation>
    </message>
    <message>
      <source>Reasons: {reasons}</source>
      <translation>原因：{reasons}</translation>
    </message>
    <message>
      <source>Risk of {outcome}: not forecast.</source>
      <translation>“{outcome}”的风险：未作预测。</translation>
    </message>
    <message>
      <source>Risk of {outcome}: {risk}.</source>
      <translation>“{outcome}”的风险：{risk}。</translation>
    </message>
    <message>
      <source>The records support no reliable suggestion for {relations}. That does not mean that nothing is missing there.</source>
      <translation>现有记录不足以对以下内容给出可靠建议：{relations}。这并不表示其中没有缺漏。</translation>
    </message>
    <message>
      <source>There is no mastery to send yet. Train the model first.</source>
      <translation>还没有掌握度可写入。请先训练模型。</translation>
    </message>
    <message>
      <source>{count:,} {count:answer|answers} earned part of the marks. An answer counts as right with at least {share:g}% of its full marks.</source>
      <translation>{count:,} 次作答得了部分分。得分达到满分的 {share:g}% 即算答对。</translation>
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
      <source>{relation_name}</source>
      <translation>「{relation_name}」</translation>
    </message>
    <message>
      <source>{relation} is not {value}</source>
      <translation>{relation}不是{value}</translation>
    </message>
    <message>
      <source>{relation} is {value}</source>
      <translation>{relation}为{value}</translation>
    </message>
    <message>
      <source>{title}: {count} of {total}</source>
      <translation>{title}：{total} 个中的 {count} 个</translation>
    </message>
    <message>
      <source>{value} is {subject}’s {relation}</source>
      <translation>{value}是{subject}的{relation}</translation>
    </message>
    <message>
      <source>“{file}” is locked with a password.</source>
      <translation>“{file}”已加密，需要密码才能打开。</translation>
    </message>
  </context>
</TS>
