<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>A line for each network</source>
      <translation>每条线是一个网络</translation>
    </message>
    <message>
      <source>AUC is 0.5 for a coin toss and 1 for a perfect forecast.</source>
      <translation>AUC 为 0.5 相当于抛硬币，为 1 则是完全准确。</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>添加</translation>
    </message>
    <message>
      <source>Add quiz results</source>
      <translation>添加测验成绩</translation>
    </message>
    <message>
      <source>Add quiz results, or drop them here: a score sheet with a column for each question, a log with a row for each answer, or an export from Moodle or Canvas. The sample is synthetic.</source>
      <translation>添加测验成绩，或把文件拖到这里：每题一列的小题分表、每次作答一行的答题记录，或 Moodle、Canvas 导出的文件。示例为合成数据。</translation>
    </message>
    <message>
      <source>Add results…</source>
      <translation>添加成绩…</translation>
    </message>
    <message>
      <source>Adding the results</source>
      <translation>正在添加成绩</translation>
    </message>
    <message>
      <source>After training, this page says how well the model foresees answers.</source>
      <translation>训练后，这里会说明模型预测得有多准。</translation>
    </message>
    <message>
      <source>All concepts</source>
      <translation>全部知识点</translation>
    </message>
    <message>
      <source>Also a row for every answer, with its prediction</source>
      <translation>同时导出每次作答及其预测</translation>
    </message>
    <message>
      <source>An answer counts as right with at least this share of its full marks.</source>
      <translation>得分达到满分的这一比例即算答对。</translation>
    </message>
    <message>
      <source>Answer key</source>
      <translation>正确答案</translation>
    </message>
    <message>
      <source>Answers so far (● right, × wrong)</source>
      <translation>累计作答次数（● 对，× 错）</translation>
    </message>
    <message>
      <source>As published (AKT-R)</source>
      <translation>论文原版（AKT-R）</translation>
    </message>
    <message>
      <source>As published, without difficulty (AKT-NR)</source>
      <translation>论文原版，不含难度（AKT-NR）</translation>
    </message>
    <message>
      <source>Attention shows where the model looked. It does not prove a cause.</source>
      <translation>注意力只表示模型参考了哪些作答，不代表因果关系。</translation>
    </message>
    <message>
      <source>Automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Change</source>
      <translation>修改</translation>
    </message>
    <message>
      <source>Click a column to change what it is taken for.</source>
      <translation>点击一列，可更改它的用途。</translation>
    </message>
    <message>
      <source>Click concepts to draw them. Hold Ctrl for several.</source>
      <translation>点击知识点即可绘出曲线，按住 Ctrl 可多选。</translation>
    </message>
    <message>
      <source>Concepts of {count:,} {count:question|questions}</source>
      <translation>{count:,} 道题的知识点</translation>
    </message>
    <message>
      <source>Content</source>
      <translation>内容</translation>
    </message>
    <message>
      <source>Dates</source>
      <translation>日期顺序</translation>
    </message>
    <message>
      <source>Day, month, year</source>
      <translation>日、月、年</translation>
    </message>
    <message>
      <source>Difficulty is the chance that an average student gets the question wrong. It allows for who answered it.</source>
      <translation>难度是中等水平的学生答错该题的概率，已考虑作答者的水平。</translation>
    </message>
    <message>
      <source>Do the chances come true? (calibration)</source>
      <translation>预测的概率可信吗？（校准）</translation>
    </message>
    <message>
      <source>Each dot is a question, and each bar a concept's average.</source>
      <translation>每个点是一道题，竖线是该知识点的平均难度。</translation>
    </message>
    <message>
      <source>Each student gets three kinds of fact, which mining and inference use beside the records:

• {weak}: mastery below {low:.0%}
• {mastered}: mastery of {high:.0%} or more
• {standing}: {standings}

They are estimates, and are marked as such.</source>
      <translation>每名学生将得到三类事实，可与其他记录一起用于规则挖掘和推理：

• {weak}：掌握度低于 {low:.0%}
• {mastered}：掌握度达到 {high:.0%}
• {standing}：{standings}

这些都是估计值，并会如此标明。</translation>
    </message>
    <message>
      <source>Earlier</source>
      <translation>前移</translation>
    </message>
    <message>
      <source>Error, lower is better (loss)</source>
      <translation>误差，越低越好（loss）</translation>
    </message>
    <message>
      <source>Everything answered so far is mastered ({share:.0%} or more).</source>
      <translation>已作答的内容都已掌握（达到 {share:.0%}）。</translation>
    </message>
    <message>
      <source>Export this student…</source>
      <translation>导出该生…</translation>
    </message>
    <message>
      <source>File</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Find a student</source>
      <translation>查找学生</translation>
    </message>
    <message>
      <source>For cells that list several, between commas, semicolons or slashes.</source>
      <translation>适用于用逗号、顿号、分号或斜杠列出多个知识点的单元格。</translation>
    </message>
    <message>
      <source>Full marks</source>
      <translation>满分</translation>
    </message>
    <message>
      <source>Heat map</source>
      <translation>热力图</translation>
    </message>
    <message>
      <source>How far to trust it</source>
      <translation>可信程度</translation>
    </message>
    <message>
      <source>In teaching order</source>
      <translation>按教学顺序</translation>
    </message>
    <message>
      <source>Is {question} in this sheet the {question} that is already known?</source>
      <translation>本表的 {question} 与已有的 {question} 是同一道题吗？</translation>
    </message>
    <message>
      <source>It then shows how each student's mastery grew, and what to practise next.</source>
      <translation>训练后可查看每名学生掌握度的变化，以及接下来该练什么。</translation>
    </message>
    <message>
      <source>Later</source>
      <translation>后移</translation>
    </message>
    <message>
      <source>Logs</source>
      <translation>答题记录</translation>
    </message>
    <message>
      <source>Mastery is now among the records. Mine again to use it.</source>
      <translation>掌握度已写入记录。重新挖掘即可用上。</translation>
    </message>
    <message>
      <source>Mastery is the estimated chance of getting an average question right.</source>
      <translation>掌握度是答对一道中等难度题目的估计概率。</translation>
    </message>
    <message>
      <source>Mastery under pseudonyms</source>
      <translation>掌握度（化名）</translation>
    </message>
    <message>
      <source>Mastery {date}</source>
      <translation>掌握度 {date}</translation>
    </message>
    <message>
      <source>Model to train</source>
      <translation>训练所用模型</translation>
    </message>
    <message>
      <source>Month, day, year</source>
      <translation>月、日、年</translation>
    </message>
    <message>
      <source>Most answered first</source>
      <translation>作答多的在前</translation>
    </message>
    <message>
      <source>Name of the quiz</source>
      <translation>测验名称</translation>
    </message>
    <message>
      <source>No answers yet</source>
      <translation>尚无作答</translation>
    </message>
    <message>
      <source>No concept</source>
      <translation>无知识点</translation>
    </message>
    <message>
      <source>No student matches.</source>
      <translation>没有符合的学生。</translation>
    </message>
    <message>
      <source>No, this is a new quiz</source>
      <translation>不是，这是新的测验</translation>
    </message>
    <message>
      <source>No.</source>
      <translation>序号</translation>
    </message>
    <message>
      <source>Not used</source>
      <translation>不使用</translation>
    </message>
    <message>
      <source>Nothing to note.</source>
      <translation>没有需要注意的事项。</translation>
    </message>
    <message>
      <source>On the dashed line, a chance of 70% comes true 70% of the time. Larger dots hold more answers.</source>
      <translation>落在虚线上，表示预测 70% 的作答确有 70% 答对。点越大，作答越多。</translation>
    </message>
    <message>
      <source>One concept</source>
      <translation>一个知识点</translation>
    </message>
    <message>
      <source>One question</source>
      <translation>一道题</translation>
    </message>
    <message>
      <source>One student</source>
      <translation>单个学生</translation>
    </message>
    <message>
      <source>One student's mastery</source>
      <translation>单个学生的掌握度</translation>
    </message>
    <message>
      <source>Open in the records</source>
      <translation>查看学生记录</translation>
    </message>
    <message>
      <source>Orange is weak, blue is strong; (3) is the number of answers, and hatched cells have none. Click a heading to sort, or double-click a student.</source>
      <translation>橙色为薄弱，蓝色为扎实；括号内是作答次数，斜线格表示没有作答。点击列标题排序，双击学生查看详情。</translation>
    </message>
    <message>
      <source>Order of answering</source>
      <translation>答题顺序</translation>
    </message>
    <message>
      <source>Out of date: the records hold an earlier mastery. Send it again.</source>
      <translation>已过期：记录中的掌握度是之前写入的，请重新写入。</translation>
    </message>
    <message>
      <source>Pass mark</source>
      <translation>及格线</translation>
    </message>
    <message>
      <source>Pass mark…</source>
      <translation>及格线…</translation>
    </message>
    <message>
      <source>Preparing to train…</source>
      <translation>正在准备训练…</translation>
    </message>
    <message>
      <source>Questions</source>
      <translation>题目</translation>
    </message>
    <message>
      <source>Quiz</source>
      <translation>测验</translation>
    </message>
    <message>
      <source>Reading the files</source>
      <translation>正在读取文件</translation>
    </message>
    <message>
      <source>Recommended (history)</source>
      <translation>推荐（history）</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Replace the sheet of this name that was added before</source>
      <translation>替换之前添加的同名工作表</translation>
    </message>
    <message>
      <source>Right/wrong or marks</source>
      <translation>对错或得分</translation>
    </message>
    <message>
      <source>Save as a picture</source>
      <translation>保存为图片</translation>
    </message>
    <message>
      <source>See what each student has mastered</source>
      <translation>看看每名学生掌握了什么</translation>
    </message>
    <message>
      <source>Send</source>
      <translation>写入</translation>
    </message>
    <message>
      <source>Send to records</source>
      <translation>写入记录</translation>
    </message>
    <message>
      <source>Send to records…</source>
      <translation>写入记录…</translation>
    </message>
    <message>
      <source>Sending mastery to the records</source>
      <translation>正在将掌握度写入记录</translation>
    </message>
    <message>
      <source>Sheet</source>
      <translation>工作表</translation>
    </message>
    <message>
      <source>Sheets</source>
      <translation>工作表</translation>
    </message>
    <message>
      <source>Sheets without times count in this order. To replace a sheet, add its file again.</source>
      <translation>没有时间的工作表按此顺序排先后。如需替换，重新添加该文件即可。</translation>
    </message>
    <message>
      <source>Split lists of concepts</source>
      <translation>拆分多个知识点</translation>
    </message>
    <message>
      <source>Student</source>
      <translation>学生</translation>
    </message>
    <message>
      <source>Take back what was sent</source>
      <translation>撤回已写入的内容</translation>
    </message>
    <message>
      <source>Telling right from wrong (AUC)</source>
      <translation>区分对错的能力（AUC）</translation>
    </message>
    <message>
      <source>The logs name no questions.</source>
      <translation>答题记录中没有题号。</translation>
    </message>
    <message>
      <source>The model is trained. See “Whole class” and “One student”.</source>
      <translation>模型已训练完成。请查看“全班”和“单个学生”。</translation>
    </message>
    <message>
      <source>The past answers that the model weighed most:</source>
      <translation>模型最关注的以往作答：</translation>
    </message>
    <message>
      <source>The results have changed since training. The estimates already follow them; train again so that the model also learns the new questions.</source>
      <translation>训练之后成绩有变动，估计值已随之更新。重新训练可让模型学到新题目。</translation>
    </message>
    <message>
      <source>The whole class. Click to go there.</source>
      <translation>全班概览，点击可跳转。</translation>
    </message>
    <message>
      <source>The workbook holds the heat map, the students by need, the weakest concepts, the questions' difficulty and the model's accuracy.</source>
      <translation>工作簿包含热力图、最需帮助的学生、最薄弱的知识点、题目难度和模型准确度。</translation>
    </message>
    <message>
      <source>The {count} hardest concepts are drawn.</source>
      <translation>图中是最难的 {count} 个知识点。</translation>
    </message>
    <message>
      <source>There are no answers yet. Add the students' results.</source>
      <translation>还没有答题记录。请添加学生的成绩。</translation>
    </message>
    <message>
      <source>These are the shares answered right so far.</source>
      <translation>这里是目前的正确率。</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Train</source>
      <translation>训练</translation>
    </message>
    <message>
      <source>Train again</source>
      <translation>重新训练</translation>
    </message>
    <message>
      <source>Train the model first</source>
      <translation>请先训练模型</translation>
    </message>
    <message>
      <source>Train the model to estimate each student's mastery and foresee answers. It usually takes about a minute.</source>
      <translation>训练模型后，即可估计每名学生的掌握度并预测作答。通常约需一分钟。</translation>
    </message>
    <message>
      <source>Training: about {minutes} minutes left</source>
      <translation>正在训练，约剩 {minutes} 分钟</translation>
    </message>
    <message>
      <source>Training: about {seconds} seconds left</source>
      <translation>正在训练，约剩 {seconds} 秒</translation>
    </message>
    <message>
      <source>Try</source>
      <translation>推荐题目</translation>
    </message>
    <message>
      <source>Try the sample quizzes</source>
      <translation>试用示例测验</translation>
    </message>
    <message>
      <source>Updating the logs</source>
      <translation>正在更新答题记录</translation>
    </message>
    <message>
      <source>Weakest first</source>
      <translation>薄弱的在前</translation>
    </message>
    <message>
      <source>Who most needs help</source>
      <translation>最需帮助的学生</translation>
    </message>
    <message>
      <source>Whole class</source>
      <translation>全班</translation>
    </message>
    <message>
      <source>With other students it could differ by {margin:.3f}.</source>
      <translation>换一批学生，可能相差 {margin:.3f}。</translation>
    </message>
    <message>
      <source>Year, month, day</source>
      <translation>年、月、日</translation>
    </message>
    <message>
      <source>Yes, as in {quiz}</source>
      <translation>是，同 {quiz}</translation>
    </message>
    <message>
      <source>from the sheet</source>
      <translation>取自表格</translation>
    </message>
    <message>
      <source>{chance:.0%} chance of right</source>
      <translation>答对概率 {chance:.0%}</translation>
    </message>
    <message>
      <source>{chance:.0%}; {right:,} of {answers:,} {answers:answer|answers} right</source>
      <translation>{chance:.0%}；作答 {answers:,} 次，答对 {right:,} 次</translation>
    </message>
    <message>
      <source>{columns} holds:</source>
      <translation>{columns}的内容是：</translation>
    </message>
    <message>
      <source>{count:,} {count:result|results}, pass mark {share:.0%}</source>
      <translation>{count:,} 条结果，及格线 {share:.0%}</translation>
    </message>
    <message>
      <source>{matched:,} of the {students:,} students have the same id in the records.</source>
      <translation>{students:,} 名学生中，有 {matched:,} 名的学号能在记录中找到。</translation>
    </message>
    <message>
      <source>{results:,} {results:result|results}, {students:,} {students:student|students}, {questions:,} {questions:question|questions}, {concepts:,} {concepts:concept|concepts}.</source>
      <translation>{results:,} 条结果，{students:,} 名学生，{questions:,} 道题，{concepts:,} 个知识点。</translation>
    </message>
    <message>
      <source>{rows:,} of {students:,} students, {columns:,} of {concepts:,} columns. The number of answers is in brackets.</source>
      <translation>学生 {rows:,}/{students:,} 名，列 {columns:,}/{concepts:,} 个。括号内是作答次数。</translation>
    </message>
  </context>
</TS>
