AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Starpage, a private cite-checking service for one firm.

Parameters:
  ModelProvider:
    Description: Where passages of briefs may be sent to be judged. With none, no text leaves the account.
    Type: String
    AllowedValues: [none, claude, bedrock]
    Default: none
  Offline:
    Description: With true, no source service is contacted, and only the library and supplied files are read.
    Type: String
    AllowedValues: ["false", "true"]
    Default: "false"
  RetentionDays:
    Description: Days after which drafts, reports and verdicts are deleted.
    Type: Number
    MinValue: 2
    Default: 365
  QuotaWaitMinutes:
    Description: How long a check may wait for a source service's quota before it reports what it has.
    Type: Number
    MinValue: 0
    MaxValue: 720
    Default: 120
  WorkerConcurrency:
    Description: The most copies of each queue's worker that run at once.
    Type: Number
    MinValue: 2
    MaxValue: 100
    Default: 8
  RefreshSchedule:
    Description: When to look for new negative treatment of the cases that open matters cite.
    Type: String
    Default: cron(0 7 * * ? *)
  AlarmEmail:
    Description: Optional address for alarms.
    Type: String
    Default: ""

Conditions:
  UsesBedrock: !Equals [!Ref ModelProvider, bedrock]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]

Globals:
  Function:
    Runtime: python3.12
    Architectures: [x86_64]
    MemorySize: 1769 # One whole CPU.
    Timeout: 300
    Layers: [!Ref DependenciesLayer, !Ref StarpageLayer]
    LoggingConfig: {LogGroup: !Ref Logs}
    Environment:
      Variables:
        STARPAGE_LAW_BUCKET: !Ref LawBucket
        STARPAGE_LAW_TABLE: !Ref LawTable
        STARPAGE_WORK_BUCKET: !Ref WorkBucket
        STARPAGE_WORK_TABLE: !Ref WorkTable
        STARPAGE_RETENTION_DAYS: !Ref RetentionDays
        STARPAGE_QUOTA_WAIT_MINUTES: !Ref QuotaWaitMinutes
        STARPAGE_PROVIDER: !Ref ModelProvider
        STARPAGE_OFFLINE: !Ref Offline
        STARPAGE_LONGEST_WAIT: "2" # Seconds. A longer wait for a quota is a state machine's, which costs nothing.

Resources:
  # Storage. "Law" is public and shared by the firm; "work" is privileged and kept by matter.

  LawBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      VersioningConfiguration: {Status: Enabled}
      LifecycleConfiguration:
        Rules:
          - {Status: Enabled, NoncurrentVersionExpiration: {NoncurrentDays: 7}}

  LawBucketPolicy:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref LawBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt LawBucket.Arn, !Sub "${LawBucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  WorkBucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    DependsOn: IntakeQueuePolicy
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      VersioningConfiguration: {Status: Enabled}
      LifecycleConfiguration:
        Rules:
          - Status: Enabled
            ExpirationInDays: !Ref RetentionDays
            NoncurrentVersionExpiration: {NoncurrentDays: 1}
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 1}
      CorsConfiguration:
        # Naming this API would be circular. A request still needs a presigned form or link.
        CorsRules:
          - AllowedMethods: [GET, POST]
            AllowedOrigins: [!Sub "https://*.execute-api.${AWS::Region}.${AWS::URLSuffix}"]
      NotificationConfiguration:
        QueueConfigurations:
          - Event: s3:ObjectCreated:*
            Queue: !GetAtt IntakeQueue.Arn
            Filter: {S3Key: {Rules: [{Name: prefix, Value: inbox/}]}}

  WorkBucketPolicy:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref WorkBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt WorkBucket.Arn, !Sub "${WorkBucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  LawTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions: [{AttributeName: pk, AttributeType: S}, {AttributeName: sk, AttributeType: S}]
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      SSESpecification: {SSEEnabled: true}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}

  WorkTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions: [{AttributeName: pk, AttributeType: S}, {AttributeName: sk, AttributeType: S}]
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      SSESpecification: {SSEEnabled: true}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}

  SourceKeys:
    Type: AWS::SecretsManager::Secret
    Properties:
      Description: 'Keys of source services, as {"COURTLISTENER_API_TOKEN": "..."}'
      SecretString: "{}"

  ModelKeys:
    Type: AWS::SecretsManager::Secret
    Properties:
      Description: 'The key for the claude provider, as {"ANTHROPIC_API_KEY": "..."}'
      SecretString: "{}"

  # Permissions, each given only to the functions that need it.

  UseWork:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [s3:GetObject, s3:PutObject, s3:DeleteObject, s3:DeleteObjectVersion]
            Resource: !Sub "${WorkBucket.Arn}/matters/*"
          - Effect: Allow
            Action: [s3:ListBucket, s3:ListBucketVersions]
            Resource: !GetAtt WorkBucket.Arn
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:BatchWriteItem]
            Resource: !GetAtt WorkTable.Arn

  UseOutbox:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [s3:PutObject, s3:DeleteObject, s3:DeleteObjectVersion]
            Resource: !Sub "${WorkBucket.Arn}/outbox/*"

  UseInbox:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [s3:GetObject, s3:GetObjectVersion, s3:DeleteObject, s3:DeleteObjectVersion]
            Resource: !Sub "${WorkBucket.Arn}/inbox/*"

  ReadLaw:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [s3:GetObject, s3:ListBucket]
            Resource: [!GetAtt LawBucket.Arn, !Sub "${LawBucket.Arn}/*"]
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:Query]
            Resource: !GetAtt LawTable.Arn

  FetchLaw:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: s3:PutObject
            Resource: !Sub "${LawBucket.Arn}/*"
          - Effect: Allow
            Action: [dynamodb:PutItem, dynamodb:BatchWriteItem]
            Resource: !GetAtt LawTable.Arn
          - Effect: Allow
            Action: secretsmanager:GetSecretValue
            Resource: !GetAtt SourceKeys.Id

  KeepCitator:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:PutItem, dynamodb:BatchWriteItem]
            Resource: !GetAtt LawTable.Arn
            Condition: {"ForAllValues:StringLike": {dynamodb:LeadingKeys: [citator/*]}}

  AskModel:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: secretsmanager:GetSecretValue
            Resource: !GetAtt ModelKeys.Id
          - !If
            - UsesBedrock
            - Effect: Allow
              Action: bedrock:InvokeModel
              Resource:
                - !Sub arn:${AWS::Partition}:bedrock:*::foundation-model/anthropic.*
                - !Sub arn:${AWS::Partition}:bedrock:${AWS::Region}:${AWS::AccountId}:inference-profile/*anthropic.*
            - !Ref AWS::NoValue

  AnswerTasks:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [states:SendTaskSuccess, states:SendTaskFailure]
            Resource: "*" # The task token is what grants the right.

  # Code. tools/packages.py writes each requirements.txt from uv.lock.

  StarpageLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: python3.12, BuildArchitecture: x86_64}
    Properties:
      ContentUri: layers/starpage
      CompatibleRuntimes: [python3.12]
      RetentionPolicy: Delete

  DependenciesLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: python3.12, BuildArchitecture: x86_64}
    Properties:
      ContentUri: layers/dependencies
      CompatibleRuntimes: [python3.12]
      RetentionPolicy: Delete

  EmbeddingsLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata: {BuildMethod: python3.12, BuildArchitecture: x86_64}
    Properties:
      ContentUri: layers/embeddings
      CompatibleRuntimes: [python3.12]
      RetentionPolicy: Delete

  # Sign-in

  Users:
    Type: AWS::Cognito::UserPool
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      AdminCreateUserConfig: {AllowAdminCreateUserOnly: true}
      UsernameConfiguration: {CaseSensitive: false}
      AutoVerifiedAttributes: [email]
      MfaConfiguration: OPTIONAL
      EnabledMfas: [SOFTWARE_TOKEN_MFA]
      Policies: {PasswordPolicy: {MinimumLength: 14}}

  Administrators:
    Type: AWS::Cognito::UserPoolGroup
    Properties:
      UserPoolId: !Ref Users
      GroupName: administrators

  Scopes:
    Type: AWS::Cognito::UserPoolResourceServer
    Properties:
      UserPoolId: !Ref Users
      Identifier: starpage
      Name: Starpage
      Scopes:
        - {ScopeName: api, ScopeDescription: Work in the matters that the caller belongs to}
        - {ScopeName: admin, ScopeDescription: Manage matters (machine clients only)}

  SignInDomain:
    Type: AWS::Cognito::UserPoolDomain
    Properties:
      UserPoolId: !Ref Users
      Domain: !Sub starpage-${Api}

  PeopleClient:
    Type: AWS::Cognito::UserPoolClient
    DependsOn: Scopes
    Properties:
      UserPoolId: !Ref Users
      GenerateSecret: false
      SupportedIdentityProviders: [COGNITO]
      AllowedOAuthFlowsUserPoolClient: true
      AllowedOAuthFlows: [code]
      AllowedOAuthScopes: [starpage/api]
      ExplicitAuthFlows: [ALLOW_REFRESH_TOKEN_AUTH]
      PreventUserExistenceErrors: ENABLED
      RefreshTokenValidity: 1 # Days.
      CallbackURLs:
        - !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/v1/
        - http://localhost:8417/ # starpage submit
      LogoutURLs: [!Sub "https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/v1/"]

  # The client depends on the API, which depends on its function. So the function reads this by name.
  SignInParameter:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /starpage/${AWS::StackName}/sign-in
      Type: String
      Value: !Sub
        - >-
          {"authorize_url": "${Host}/oauth2/authorize", "token_url": "${Host}/oauth2/token",
          "logout_url": "${Host}/logout", "client_id": "${PeopleClient}", "scope": "starpage/api"}
        - Host: !Sub https://${SignInDomain}.auth.${AWS::Region}.amazoncognito.com

  # Ways in

  Api:
    Type: AWS::Serverless::Api
    Properties:
      Name: !Ref AWS::StackName
      StageName: v1
      OpenApiVersion: 3.0.1 # Without it, SAM deploys a second stage.
      EndpointConfiguration: {Type: REGIONAL}
      MethodSettings:
        - {ResourcePath: /*, HttpMethod: "*", ThrottlingRateLimit: 50, ThrottlingBurstLimit: 100}
      Auth:
        DefaultAuthorizer: Cognito
        Authorizers:
          Cognito:
            UserPoolArn: !GetAtt Users.Arn
            AuthorizationScopes: [starpage/api]

  ApiFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/api
      Handler: api_function.handler
      Timeout: 29
      Environment:
        Variables:
          STARPAGE_MACHINES: !Sub '{"check": "${CheckMachine}", "trace": "${TraceMachine}", "reason": "${ReasonMachine}"}'
          STARPAGE_SIGN_IN_PARAMETER: !Sub /starpage/${AWS::StackName}/sign-in
      Policies:
        - !Ref UseWork
        - !Ref UseInbox
        - !Ref UseOutbox
        - !Ref ReadLaw
        - !Ref KeepCitator
        - !Ref AnswerTasks # A person's answer wakes a paused job.
        - Statement:
            - Effect: Allow
              Action: states:StartExecution
              Resource: [!Ref CheckMachine, !Ref TraceMachine, !Ref ReasonMachine]
            - Effect: Allow
              Action: states:StopExecution
              Resource:
                - !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${CheckMachine.Name}:*
                - !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${TraceMachine.Name}:*
                - !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${ReasonMachine.Name}:*
            - Effect: Allow
              Action: ssm:GetParameter
              Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/starpage/${AWS::StackName}/*
      Events:
        Get: {Type: Api, Properties: {RestApiId: !Ref Api, Path: "/api/{proxy+}", Method: get}}
        Post: {Type: Api, Properties: {RestApiId: !Ref Api, Path: "/api/{proxy+}", Method: post}}
        Patch: {Type: Api, Properties: {RestApiId: !Ref Api, Path: "/api/{proxy+}", Method: patch}}
        Delete: {Type: Api, Properties: {RestApiId: !Ref Api, Path: "/api/{proxy+}", Method: delete}}
        Home:
          Type: Api
          Properties: {RestApiId: !Ref Api, Path: /, Method: get, Auth: {Authorizer: NONE}}
        Public:
          Type: Api
          Properties: {RestApiId: !Ref Api, Path: "/{proxy+}", Method: get, Auth: {Authorizer: NONE}}

  IntakeQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 360
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 4}

  IntakeQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref IntakeQueue]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: s3.amazonaws.com}
            Action: sqs:SendMessage
            Resource: !GetAtt IntakeQueue.Arn
            Condition: {StringEquals: {aws:SourceAccount: !Ref AWS::AccountId}}

  IntakeFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/intake
      Handler: intake_function.handler
      Environment: {Variables: {STARPAGE_MACHINES: !Sub '{"check": "${CheckMachine}"}'}}
      Policies:
        - !Ref UseWork
        - !Ref UseInbox
        - !Ref UseOutbox
        - Statement: [{Effect: Allow, Action: states:StartExecution, Resource: !Ref CheckMachine}]
        - SQSPollerPolicy: {QueueName: !GetAtt IntakeQueue.QueueName}

  # Triggers are spelt out, because SAM's SQS event would let its function read every queue in the account.
  IntakeTrigger:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref IntakeFunction
      EventSourceArn: !GetAtt IntakeQueue.Arn
      BatchSize: 10
      FunctionResponseTypes: [ReportBatchItemFailures]
      ScalingConfig: {MaximumConcurrency: !Ref WorkerConcurrency}

  # The check. Each queue hides a message for a minute longer than its worker may run, and delivers it
  # once more than starpage.aws.queues.ATTEMPTS.

  CheckMachine:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionUri: statemachines/check.asl.json
      DefinitionSubstitutions:
        ParseFunction: !GetAtt ParseFunction.Arn
        ReportFunction: !GetAtt ReportFunction.Arn
        FinishFunction: !GetAtt FinishFunction.Arn
        LookupQueue: !Ref LookupQueue
        PinciteQueue: !Ref PinciteQueue
        AnalysisQueue: !Ref AnalysisQueue
        CriticQueue: !Ref CriticQueue
      Policies:
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: [!GetAtt ParseFunction.Arn, !GetAtt ReportFunction.Arn, !GetAtt FinishFunction.Arn]
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                [!GetAtt LookupQueue.Arn, !GetAtt PinciteQueue.Arn, !GetAtt AnalysisQueue.Arn, !GetAtt CriticQueue.Arn]

  ParseFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/parse
      Handler: parse_function.handler
      Timeout: 900
      Environment: {Variables: {STARPAGE_SECRETS: !Ref ModelKeys}}
      Policies: [!Ref UseWork, !Ref AskModel]

  LookupQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 960
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 4}

  LookupFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/lookup
      Handler: lookup_function.handler
      Timeout: 900
      Environment: {Variables: {STARPAGE_SECRETS: !Ref SourceKeys}}
      Policies:
        - !Ref UseWork
        - !Ref ReadLaw
        - !Ref FetchLaw
        - !Ref AnswerTasks
        - SQSPollerPolicy: {QueueName: !GetAtt LookupQueue.QueueName}

  LookupTrigger:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref LookupFunction
      EventSourceArn: !GetAtt LookupQueue.Arn
      BatchSize: 1
      FunctionResponseTypes: [ReportBatchItemFailures]
      ScalingConfig: {MaximumConcurrency: !Ref WorkerConcurrency}

  PinciteQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 360
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 4}

  PinciteFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/pincite
      Handler: pincite_function.handler
      Layers: [!Ref EmbeddingsLayer]
      Policies:
        - !Ref UseWork
        - !Ref ReadLaw
        - !Ref KeepCitator
        - !Ref AnswerTasks
        - SQSPollerPolicy: {QueueName: !GetAtt PinciteQueue.QueueName}
        - Statement: [{Effect: Allow, Action: s3:PutObject, Resource: !Sub "${LawBucket.Arn}/vectors/*"}]

  PinciteTrigger:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref PinciteFunction
      EventSourceArn: !GetAtt PinciteQueue.Arn
      BatchSize: 1
      FunctionResponseTypes: [ReportBatchItemFailures]
      ScalingConfig: {MaximumConcurrency: !Ref WorkerConcurrency}

  AnalysisQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 960
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 4}

  AnalysisFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/analysis
      Handler: analysis_function.handler
      MemorySize: 1024
      Timeout: 900
      Environment: {Variables: {STARPAGE_SECRETS: !Sub "${ModelKeys} ${SourceKeys}"}}
      Policies:
        - !Ref UseWork
        - !Ref ReadLaw
        - !Ref FetchLaw # A better authority that the model suggests is looked up.
        - !Ref AskModel
        - !Ref AnswerTasks
        - SQSPollerPolicy: {QueueName: !GetAtt AnalysisQueue.QueueName}

  AnalysisTrigger:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref AnalysisFunction
      EventSourceArn: !GetAtt AnalysisQueue.Arn
      BatchSize: 1
      FunctionResponseTypes: [ReportBatchItemFailures]
      ScalingConfig: {MaximumConcurrency: !Ref WorkerConcurrency}

  CriticQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 960
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 4}

  CriticFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/critic
      Handler: critic_function.handler
      MemorySize: 1024
      Timeout: 900
      Environment: {Variables: {STARPAGE_SECRETS: !Sub "${ModelKeys} ${SourceKeys}"}}
      Policies:
        - !Ref UseWork
        - !Ref ReadLaw
        - !Ref FetchLaw # A better authority that the model suggests is looked up.
        - !Ref AskModel
        - !Ref AnswerTasks
        - SQSPollerPolicy: {QueueName: !GetAtt CriticQueue.QueueName}

  CriticTrigger:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref CriticFunction
      EventSourceArn: !GetAtt CriticQueue.Arn
      BatchSize: 1
      FunctionResponseTypes: [ReportBatchItemFailures]
      ScalingConfig: {MaximumConcurrency: !Ref WorkerConcurrency}

  ReportFunction:
    Type: AWS::Serverless::Function
    Properties:
      MemorySize: 3008 # It holds the whole report: about 120 MB for each thousand citations.
      CodeUri: functions/report
      Handler: report_function.handler
      Policies: [!Ref UseWork, !Ref ReadLaw]

  TraceMachine:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionUri: statemachines/trace.asl.json
      DefinitionSubstitutions:
        TraceFunction: !GetAtt TraceFunction.Arn
        FinishFunction: !GetAtt FinishFunction.Arn
      Policies:
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: [!GetAtt TraceFunction.Arn, !GetAtt FinishFunction.Arn]

  TraceFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/trace
      Handler: trace_function.handler
      Timeout: 900
      Layers: [!Ref EmbeddingsLayer]
      Environment: {Variables: {STARPAGE_SECRETS: !Sub "${ModelKeys} ${SourceKeys}"}}
      Policies:
        - !Ref UseWork
        - !Ref ReadLaw
        - !Ref FetchLaw
        - !Ref AskModel
        - Statement: [{Effect: Allow, Action: s3:PutObject, Resource: !Sub "${LawBucket.Arn}/vectors/*"}]

  ReasonMachine:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionUri: statemachines/reason.asl.json
      DefinitionSubstitutions:
        ReasonFunction: !GetAtt ReasonFunction.Arn
        FinishFunction: !GetAtt FinishFunction.Arn
      Policies:
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: [!GetAtt ReasonFunction.Arn, !GetAtt FinishFunction.Arn]

  ReasonFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/reason
      Handler: reason_function.handler
      MemorySize: 1024
      Timeout: 900
      Environment: {Variables: {STARPAGE_SECRETS: !Ref ModelKeys}}
      Policies: [!Ref UseWork, !Ref ReadLaw, !Ref AskModel]

  FinishFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/finish
      Handler: finish_function.handler
      Policies:
        - !Ref UseWork
        - !Ref UseOutbox
        - EventBridgePutEventsPolicy: {EventBusName: default}
      Events:
        Stopped:
          Type: EventBridgeRule
          Properties:
            Pattern:
              source: [aws.states]
              detail-type: [Step Functions Execution Status Change]
              detail:
                stateMachineArn: [!Ref CheckMachine, !Ref TraceMachine, !Ref ReasonMachine]
                status: [FAILED, TIMED_OUT, ABORTED]

  # The refresh

  RefreshMachine:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionUri: statemachines/refresh.asl.json
      DefinitionSubstitutions:
        RefreshPlanFunction: !GetAtt RefreshPlanFunction.Arn
        RefreshNotifyFunction: !GetAtt RefreshNotifyFunction.Arn
        RefreshQueue: !Ref RefreshQueue
      Policies:
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: [!GetAtt RefreshPlanFunction.Arn, !GetAtt RefreshNotifyFunction.Arn]
            - {Effect: Allow, Action: sqs:SendMessage, Resource: [!GetAtt RefreshQueue.Arn]}
      Events:
        Due: {Type: Schedule, Properties: {Schedule: !Ref RefreshSchedule, Input: "{}"}}

  RefreshPlanFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/refresh_plan
      Handler: refresh_plan_function.handler
      Timeout: 900
      Policies: [!Ref UseWork, !Ref ReadLaw]

  RefreshQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 960
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 4}

  RefreshBatchFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/refresh_batch
      Handler: refresh_batch_function.handler
      Timeout: 900
      Layers: [!Ref EmbeddingsLayer]
      Environment: {Variables: {STARPAGE_SECRETS: !Ref SourceKeys}}
      Policies:
        - !Ref ReadLaw
        - !Ref FetchLaw
        - !Ref AnswerTasks
        - SQSPollerPolicy: {QueueName: !GetAtt RefreshQueue.QueueName}
        - Statement: [{Effect: Allow, Action: dynamodb:GetItem, Resource: !GetAtt WorkTable.Arn}]

  RefreshBatchTrigger:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref RefreshBatchFunction
      EventSourceArn: !GetAtt RefreshQueue.Arn
      BatchSize: 1
      FunctionResponseTypes: [ReportBatchItemFailures]
      ScalingConfig: {MaximumConcurrency: !Ref WorkerConcurrency}

  RefreshNotifyFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/refresh_notify
      Handler: refresh_notify_function.handler
      Timeout: 900
      Environment: {Variables: {STARPAGE_NOTICES_TOPIC: !Ref Notices}}
      Policies:
        - !Ref UseWork
        - !Ref ReadLaw
        - Statement: [{Effect: Allow, Action: sns:Publish, Resource: !Ref Notices}]

  Notices:
    Type: AWS::SNS::Topic
    Properties:
      KmsMasterKeyId: alias/aws/sns

  FailedRefreshAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A refresh failed, so a matter may not have been told that a case was overruled.
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{Name: StateMachineArn, Value: !Ref RefreshMachine}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  # Watching it

  Logs:
    Type: AWS::Logs::LogGroup
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      RetentionInDays: 90

  DeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  # Not encrypted: CloudWatch cannot publish under the AWS-managed key, and an alarm holds only counts.
  Alarms:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties: {TopicArn: !Ref Alarms, Protocol: email, Endpoint: !Ref AlarmEmail}

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A queued step or a dropped file failed three times.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  FailedChecksAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A check failed through no fault of its document. The log says where.
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{Name: StateMachineArn, Value: !Ref CheckMachine}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  FailedTracesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A trace failed. The log says where.
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{Name: StateMachineArn, Value: !Ref TraceMachine}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  TimedOutChecksAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A check ran for a whole day.
      Namespace: AWS/States
      MetricName: ExecutionsTimedOut
      Dimensions: [{Name: StateMachineArn, Value: !Ref CheckMachine}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ApiErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API answered with a server error.
      Namespace: AWS/ApiGateway
      MetricName: 5XXError
      Dimensions: [{Name: ApiName, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

Outputs:
  Url:
    Description: The service, and the address for starpage submit.
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/v1/
  UserPool: {Value: !Ref Users}
  WorkBucket: {Description: Holds inbox/ and outbox/., Value: !Ref WorkBucket}
  LawBucket: {Value: !Ref LawBucket}
  LawTable: {Value: !Ref LawTable}
  SourceKeys: {Value: !Ref SourceKeys}
  ModelKeys: {Value: !Ref ModelKeys}
  Alarms: {Description: The topic that alarms are sent to., Value: !Ref Alarms}
  Notices: {Description: The topic for new negative treatment of cited cases., Value: !Ref Notices}
